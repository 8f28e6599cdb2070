// The replies have the fields that https://docs.github.com/en/rest describes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { ARTICLE, json, reply, together, withSites } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const API = "api.github.com/repos/o/r";
const SITE = "https://github.com/o/r";
const PULL = { number: 7, title: "Tides", state: "open", user: { login: "ann" } };

const changed = (filename) => ({
  filename,
  status: "modified",
  additions: 1,
  deletions: 1,
  patch: "@@ -1 +1 @@\n-ebb\n+flow",
});
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The routes of a list's first pages. The later ones answer only once all are requested. */
function paged(path, pages, count = pages.length) {
  const later = (number) => `api.github.com/repositories/1/${path}&page=${number}`;
  const link = (number) =>
    `<https://${later(number + 1)}>; rel="next", <https://${later(count)}>; rel="last"`;
  const [first, ...rest] = pages.map((items, index) =>
    json(items, index + 1 < count ? { link: link(index + 1) } : {}),
  );
  const routes = together(rest).map((handler, index) => [later(index + 2), handler]);
  return { [`${API}/${path}`]: first, ...Object.fromEntries(routes) };
}

function conversation(comments = [[{ id: 1, body: "Nice." }]]) {
  return {
    [`${API}/issues/7`]: json({ ...PULL, comments: comments.flat().length, pull_request: {} }),
    [`${API}/pulls/7/files?per_page=100`]: json([changed("a.rs")]),
    ...paged("issues/7/comments?per_page=100", comments),
    [`${API}/pulls/7/reviews?per_page=100`]: json([{ id: 2, state: "APPROVED", body: "Yes." }]),
    [`${API}/pulls/7/comments?per_page=100`]: json([]),
  };
}

/** A context that records each ask, and whose rules deny the URLs that have `denied` in them. */
function recording(denied) {
  const prompts = [];
  const ask = async (asked) => {
    if (denied && asked.patterns.some((url) => url.includes(denied))) throw new Error("Denied");
    prompts.push(asked);
  };
  return { ask, prompts, urls: () => prompts.flatMap((it) => it.patterns) };
}

const urlsOf = (requests) => requests.map(({ url }) => `https:/${url}`).toSorted();

test("a pull request costs one prompt, which has every URL", () =>
  withSites(conversation(), async (requests) => {
    const [context, url] = [recording(), `${SITE}/pull/7`];
    const { body } = await webfetch({ url }, context);
    assertInOrder(body, "# Tides", `${url}/files`, "- a.rs: modified, +1 -1", "Nice.", "Yes.");
    assert.deepEqual(
      context.prompts.map((it) => it.metadata.url),
      [url],
    );
    assert.deepEqual(context.urls().toSorted(), [...urlsOf(requests), url]);
  }));

test("a rule that denies one of the URLs loses only what that has", () =>
  withSites({ ...conversation(), "github.com/o/r/pull/7": reply(ARTICLE) }, async (requests) => {
    const read = async (denied) =>
      (await webfetch({ url: `${SITE}/pull/7` }, recording(denied))).body;
    assertInOrder(await read("/reviews"), "denied", "Not read: the reviews", "a.rs", "Nice.");
    assertInOrder(await read("//api."), "denied", "fell back", "tide --now");
    await assert.rejects(read("//github.com"), /Denied/);
    assert.equal(requests.length, 5);
  }));

test("the later pages of a thread are asked for and fetched together", () => {
  const comments = many(4, (id) => [{ id, body: `Comment ${id}. ${"More. ".repeat(3000)}` }]);
  return withSites(conversation(comments), async (requests) => {
    const [fetchIt, context, url] = [newTool(), recording(), `${SITE}/pull/7`];
    const first = await fetchIt({ url }, context);
    assert.deepEqual([context.prompts.length, requests.length], [2, 8]);

    const later = recording();
    const second = await fetchIt({ url, page: 2 }, later);
    assertInOrder(first.body + second.body, ...many(4, (id) => `Comment ${id}.`), "Yes.");
    assert.deepEqual([later.urls().toSorted(), requests.length], [context.urls().toSorted(), 8]);
  });
});

test("a conversation lists 300 files, and says where the others are", () => {
  const pages = many(3, (page) => many(100, (index) => changed(`f${page * 100 + index}`)));
  const routes = { ...conversation(), ...paged("pulls/7/files?per_page=100", pages, 30) };
  return withSites(routes, async () => {
    const { front, body } = await webfetch({ url: `${SITE}/pull/7` });
    assertInOrder(body, `All are at ${SITE}/pull/7/files`, "- f0:", "- f299:", "\n\n## Comment");
    assert.equal(front.truncated, true);
  });
});

test("a pull request's files have a section each, and a missing patch is flagged", () => {
  const huge = { filename: "big.json", status: "added", additions: 9000, blob_url: `${SITE}/b` };
  const routes = {
    [`${API}/pulls/7`]: json(PULL),
    ...paged("pulls/7/files?per_page=100", [[changed("a.rs")], [huge], [changed("src/c.rs")]]),
  };
  return withSites(routes, async () => {
    const [fetchIt, url] = [newTool(), `${SITE}/pull/7/files`];
    const { front, body } = await fetchIt({ url });
    assertInOrder(
      body,
      "left out the patch",
      "# Tides",
      "## a.rs",
      "```diff\n@@ -1 +1 @@\n-ebb\n+flow\n```",
    );
    assertInOrder(body, "## big.json", "left out this patch", huge.blob_url, "## src/c.rs");
    assert.equal(front.truncated, true);
    assert.doesNotMatch((await fetchIt({ url, section: "src/c.rs" })).body, /a\.rs|big/);
  });
});

test("a commit, and a comparison of branches with slashes, give their diffs", () => {
  const commit = {
    sha: "abcdef0123456789",
    commit: { message: "Turn the tide\n\nIt was late.", author: { name: "Ann" } },
    files: [changed("a.rs"), changed("b.rs")],
  };
  const routes = {
    [`${API}/commits/abcdef0`]: json(commit),
    [`${API}/compare/release/1...fix/tides`]: json({ commits: [commit], files: commit.files }),
  };
  return withSites(routes, async () => {
    const read = async (path) => (await webfetch({ url: `${SITE}/${path}` })).body;
    const diff = ["## a.rs", "+flow", "## b.rs", "+flow"];
    assertInOrder(await read("commit/abcdef0"), "# Turn the tide", "Ann", "It was late.", ...diff);
    assertInOrder(await read("compare/release/1...fix/tides"), "abcdef0123 Turn the tide", ...diff);
  });
});

const release = (tag) => ({ tag_name: tag, body: `## Fixed\nNotes of ${tag}.` });

test("releases, one release and tags have a section for each version", () => {
  const routes = {
    ...paged("releases?per_page=50", [[release("v3")], [release("v2")], [release("v1")]]),
    [`${API}/releases/tags/cli/v1`]: json(release("cli/v1")),
    [`${API}/tags?per_page=100`]: json([{ name: "v4", commit: { sha: "c4" } }, { name: "v3" }]),
    [`${API}/releases?per_page=100`]: json([release("v3")]),
  };
  return withSites(routes, async () => {
    const fetchIt = newTool();
    const read = async (path, args) => (await fetchIt({ url: `${SITE}/${path}`, ...args })).body;
    assertInOrder(await read("releases"), "## v3", "### Fixed", "of v3", "## v2", "## v1", "of v1");
    assert.deepEqual((await read("releases", { section: "v2" })).match(/Notes.*/g), [
      "Notes of v2.",
    ]);
    assertInOrder(await read("releases/tag/cli/v1"), "## cli/v1", "Notes of cli/v1.");
    assertInOrder(await read("tags"), "## v4", "c4", "## v3", "Notes of v3.");
  });
});
