// The replies have the fields that https://docs.github.com/en/rest describes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { ARTICLE, json, reply, withSites } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const API = "api.github.com/repos/o/r";
const by = (login, day) => ({ user: { login }, created_at: `2025-03-0${day}T10:00:00Z` });
const ISSUE = {
  number: 7,
  title: "It hangs",
  state: "open",
  body: "# Steps\nRun it.",
  ...by("ann", 1),
};
const RATE_LIMITED = json(
  { message: "API rate limit exceeded" },
  { "x-ratelimit-remaining": "0" },
  403,
);

test("a file comes from the raw host, with its lines, and each URL is asked for", () => {
  const raw = "raw.githubusercontent.com/o/r/main/src/a.html";
  return withSites(
    { [raw]: reply("<!doctype html>\n<p>two\n<p>three\n", "text/plain") },
    async () => {
      const [url, asked] = ["https://github.com/o/r/blob/main/src/a.html", []];
      const ask = async ({ patterns }) => asked.push(...patterns);
      const { front, body } = await webfetch({ url: `${url}#L2-L3` }, { ask });
      assert.deepEqual([front.final_url, asked], [`https://${raw}`, [url, `https://${raw}`]]);
      assert.ok(body.endsWith("]\n\n<p>two\n<p>three\n"), body);
    },
  );
});

test("a repository gives its README, with absolute links, and a folder its listing", () => {
  const readme = {
    encoding: "base64",
    content: `${Buffer.from("# Tidé\n\n[Guide](docs/a.md) [Terms](/LICENSE)").toString("base64")}\n`,
    html_url: "https://github.com/o/r/blob/main/README.md",
  };
  const entries = [
    { type: "dir", name: "lib", html_url: "https://github.com/o/r/tree/main/src/lib" },
    { type: "file", name: "a.rs", size: 12, html_url: "https://github.com/o/r/blob/main/src/a.rs" },
  ];
  const routes = {
    [`${API}/readme`]: json(readme),
    [`${API}/contents/src?ref=main`]: json(entries),
    [`${API}/contents?ref=empty`]: json([]),
  };
  return withSites(routes, async () => {
    const read = async (path) => (await webfetch({ url: `https://github.com/o/r${path}` })).body;
    assert.equal(
      await read("#readme"),
      "# Tidé\n\n[Guide](https://github.com/o/r/blob/main/docs/a.md) " +
        "[Terms](https://github.com/o/r/blob/main/LICENSE)",
    );
    assertInOrder(
      await read("/tree/main/src"),
      `[lib/](${entries[0].html_url})`,
      "[a.rs]",
      "12 bytes",
    );
    assert.match(await read("/tree/empty"), /folder is empty/);
  });
});

test("an issue has every comment across the API's pages, and a fragment selects one", () => {
  const next = "api.github.com/repositories/1/issues/7/comments?per_page=100&page=2";
  const routes = {
    [`${API}/issues/7`]: json({ ...ISSUE, comments: 2, labels: [{ name: "bug" }] }),
    [`${API}/issues/7/comments?per_page=100`]: json(
      [{ id: 1, body: "```\nopen", ...by("bo", 2) }],
      {
        link: `<https://${next}>; rel="next", <https://${next}>; rel="last"`,
      },
    ),
    [next]: json([{ id: 2, body: "Fixed.", ...by("cy", 3), user: null }]),
  };
  return withSites(routes, async (requests) => {
    const headers = { "https://api.github.com": { authorization: "Bearer my-token" } };
    const [fetchIt, url] = [newTool({ webfetch: { headers } }), "https://github.com/o/r/issues/7"];
    const { body } = await fetchIt({ url });
    assertInOrder(body, "# It hangs", "ann on 2025-03-01", "bug", "### Steps", "bo on 2025-03-02");
    assertInOrder(body, "```\nopen\n```", "## Comment by ghost on 2025-03-03", "Fixed.");
    const one = await fetchIt({ url: `${url}#issuecomment-2` });
    assert.ok(one.front.cache_hit && one.body.endsWith("Fixed.") && !one.body.includes("Steps"));
    assert.deepEqual(
      requests.map((it) => it.headers.authorization),
      Array(3).fill("Bearer my-token"),
    );
  });
});

test("a pull request has its files, its reviews and the comments on its diff", () => {
  const review = { id: 3, state: "CHANGES_REQUESTED", body: "Not yet.", ...by("bo", 2) };
  const onDiff = {
    id: 4,
    path: "a.rs",
    line: 9,
    diff_hunk: "@@\n+x()",
    body: "Why?",
    ...by("bo", 2),
  };
  const routes = {
    [`${API}/issues/7`]: json({
      ...ISSUE,
      body: null,
      comments: 0,
      pull_request: { merged_at: "2025" },
    }),
    [`${API}/pulls/7/files?per_page=100`]: json([
      { filename: "a.rs", status: "added", additions: 1 },
    ]),
    [`${API}/pulls/7/reviews?per_page=100`]: json([review]),
    [`${API}/pulls/7/comments?per_page=100`]: json([onDiff]),
  };
  return withSites(routes, async () => {
    const { body } = await webfetch({ url: "https://github.com/o/r/pull/7" });
    assertInOrder(
      body,
      "Pull request #7, merged",
      "- a.rs: added, +1 -0",
      "changes requested",
      "Not yet.",
      "a.rs:9",
      "+x()",
      "Why?",
    );
  });
});

test("a gist has each file, and says which one GitHub cut", () => {
  const files = {
    "a.py": { language: "Python", content: "if a:\n\tb()\n" },
    "big.txt": { content: "start", truncated: true, raw_url: "https://gist.example/big.txt" },
  };
  return withSites(
    { "api.github.com/gists/abc123": json({ files, ...by("ann", 1) }) },
    async () => {
      const { body } = await webfetch({ url: "https://gist.github.com/ann/abc123" });
      assertInOrder(
        body,
        "## a.py",
        "```python\nif a:\n\tb()\n```",
        "truncated",
        files["big.txt"].raw_url,
      );
    },
  );
});

test("a rate limit or an empty first reply falls back to the page", async () => {
  for (const [routes, reason] of [
    [{ [`${API}/issues/7`]: RATE_LIMITED }, "rate limit reached"],
    [{ [`${API}/issues/7`]: reply("", "application/json") }, "not the expected JSON"],
  ]) {
    const url = "https://github.com/o/r/issues/7";
    const { front, body } = await withSites({ ...routes, [url.slice(8)]: reply(ARTICLE) }, () =>
      webfetch({ url }),
    );
    assertInOrder(body, reason, "fell back to the page itself", "# Tides");
    assert.equal(front.final_url, url);
  }
});

test("a rate limit on a later request keeps what was read, and flags the cut", () => {
  const routes = {
    [`${API}/issues/7`]: json(ISSUE),
    [`${API}/issues/7/comments?per_page=100`]: RATE_LIMITED,
  };
  return withSites(routes, async () => {
    const { front, body } = await webfetch({ url: "https://github.com/o/r/issues/7" });
    assertInOrder(body, "rate limit reached", "Not read: the comments", "# It hangs", "Run it.");
    assert.equal(front.truncated, true);
  });
});

test("a closed issue says why", () => {
  const closed = { ...ISSUE, comments: 0, state: "closed", state_reason: "not_planned" };
  return withSites({ [`${API}/issues/7`]: json(closed) }, async () => {
    const { body } = await webfetch({ url: "https://github.com/o/r/issues/7" });
    assert.match(body, /Issue #7, closed as not planned\./);
  });
});

test("a Git LFS pointer is followed, or else called one", () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 8\n`;
  const routes = {
    "raw.githubusercontent.com/o/r/main/a.csv": reply(pointer, "text/plain"),
    "raw.githubusercontent.com/o/r/main/gone.csv": reply(pointer, "text/plain"),
    "media.githubusercontent.com/media/o/r/main/a.csv": reply("a,b\n1,2\n", "text/plain"),
  };
  return withSites(routes, async () => {
    const read = async (url) => (await webfetch({ url })).body;
    assert.equal(await read("github.com/o/r/blob/main/a.csv"), "a,b\n1,2\n");
    assertInOrder(await read("github.com/o/r/raw/main/gone.csv"), "Git LFS pointer", "size 8");
    assert.match(await read("raw.githubusercontent.com/o/r/main/a.csv"), /is a Git LFS pointer/);
  });
});

test("a folder on a branch with slashes has its title, and names its submodules", () => {
  const entries = [{ type: "file", name: "vendor", size: 0, sha: "abc", download_url: null }];
  const contents = "api.github.com/repos/o/contentstore/contents";
  return withSites({ [`${contents}/src?ref=fix/tides`]: json(entries) }, async () => {
    const { body } = await webfetch({ url: "github.com/o/contentstore/tree/fix/tides/src" });
    assert.equal(body, "# o/contentstore/src\n\n- vendor submodule at abc");
  });
});

test("format=text gives what a reader wrote without its marks", () => {
  const title = "*args in Vec<T> and __init__";
  const entries = [{ type: "file", name: "__init__.py", size: 1, html_url: "https://g.example/a" }];
  const routes = {
    [`${API}/contents/src?ref=main`]: json(entries),
    [`${API}/issues/7`]: json({ ...ISSUE, title, comments: 0 }),
  };
  return withSites(routes, async () => {
    const read = (path) => webfetch({ url: `github.com/o/r/${path}`, format: "text" });
    const folder = (await read("tree/main/src")).body;
    assertInOrder(folder, "o/r/src", "__init__.py", "1 bytes");
    assert.doesNotMatch(folder, /[`#[\\]/);
    const { front, body } = await read("issues/7");
    assert.deepEqual([front.title, body.split("\n")[0]], [title, title]);
  });
});

test("format=html and extract_main=false read the page itself", () =>
  withSites({ "github.com/o/r": reply(ARTICLE) }, async (requests) => {
    for (const args of [{ format: "html" }, { extract_main: false }]) {
      assert.match((await webfetch({ url: "https://github.com/o/r", ...args })).body, /Tides/);
    }
    assert.deepEqual(
      requests.map(({ url }) => url),
      Array(2).fill("/github.com/o/r"),
    );
  }));

test("a GitLab file comes from its raw path, with its kind of ref, and else from its page", () => {
  const routes = {
    "gitlab.example/g/p/-/raw/main/a.rs?ref_type=heads": reply("fn a() {}\n", "text/plain"),
    "gitlab.example/g/p/-/raw/main/empty": reply("", "text/plain"),
    "gitlab.example/g/p/-/raw/main/b.rs": reply("Retry later", "text/plain", {}, 429),
    "gitlab.example/g/p/-/blob/main/b.rs": reply(ARTICLE),
  };
  return withSites(routes, async () => {
    const read = async (file) =>
      (await webfetch({ url: `gitlab.example/g/p/-/blob/main/${file}` })).body;
    assert.equal(await read("a.rs?ref_type=heads"), "fn a() {}\n");
    assert.match(await read("empty"), /^\[webfetch: Nothing was read/);
    assertInOrder(await read("b.rs"), "rate limit reached", "# Tides");
  });
});
