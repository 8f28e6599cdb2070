import assert from "node:assert/strict";
import { test } from "node:test";
import { ARTICLE, ARTICLE_MARKDOWN, reply, withServer } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

test("a page comes back as frontmatter, Markdown and a title", () =>
  withServer({ "/a": reply(ARTICLE) }, async (origin, requests) => {
    const { title, front, body } = await webfetch({ url: ` <${origin}/a#top> `, format: null });
    assert.deepEqual([title, body], ["Tides", ARTICLE_MARKDOWN]);
    assert.deepEqual(front, {
      requested_url: `${origin}/a#top`,
      final_url: `${origin}/a`,
      status_code: 200,
      upgraded_to_https: false,
      source_content_type: "text/html",
      cache_hit: false,
      source_kind: "html",
      title: "Tides",
      headings: ["Tides"],
      used_llms_txt: false,
      extracted_main: true,
      word_count: 21,
      quality_signals: ["very_short_content"],
      truncated: false,
    });
    assert.match(requests[0].headers["user-agent"], /^Mozilla/);
  }));

test("no title breaks the frontmatter or closes its comment", async () => {
  const titles = ['a: "b" \\ # c', "--- x --> <script>y</script> --!>", "- [*a, &b] {c}", "null"];
  for (const title of titles) {
    const page = `<title>${title.replaceAll("&", "&amp;")}</title><p>Text`;
    await withServer(reply(page), async (url) => {
      assert.equal((await webfetch({ url })).front.title, title);
      const { front, output } = await webfetch({ url, format: "html" });
      assert.equal(front.title, title);
      assert.deepEqual(output.match(/--!?>|<script/g), ["-->"]);
    });
  }
});

test("a legacy charset is decoded", () => {
  const page = Buffer.from("<meta charset=shift_jis><p>\x93\xfa\x96\x7b", "latin1");
  return withServer(reply(page), async (url) => {
    assert.equal((await webfetch({ url })).body, "日本");
  });
});

test("an empty reply is a result, which says so", async () => {
  const NOTHING = "[webfetch: Nothing was read, because the response has no text.]\n\n";
  for (const [status, headers] of [
    [200, {}],
    [204, {}],
    [200, { "content-encoding": "gzip" }],
  ]) {
    await withServer(reply("", "text/html", headers, status), async (url) => {
      const { front, body } = await webfetch({ url });
      assert.deepEqual([front.status_code, front.word_count, body], [status, 0, NOTHING]);
    });
  }
});

test("an edited local page is read again, and an unchanged one is revalidated", () => {
  let version = "one";
  const handler = (request, response) => {
    const etag = `"${version}"`;
    const isSame = request.headers["if-none-match"] === etag;
    reply(version, "text/plain", { etag }, isSame ? 304 : 200)(request, response);
  };
  return withServer(handler, async (url) => {
    const call = newTool();
    const read = async () => {
      const { front, body } = await call({ url });
      return [body, front.cache_revalidated];
    };
    assert.deepEqual(await read(), ["one", undefined]);
    assert.deepEqual(await read(), ["one", true]);
    version = "two";
    assert.deepEqual(await read(), ["two", undefined]);
  });
});

test("a public page is served from the cache, through the fetch of the moment", async () => {
  const [real, asked] = [globalThis.fetch, []];
  globalThis.fetch = async (url) => {
    asked.push(url);
    return new Response(ARTICLE, { headers: { "content-type": "text/html" } });
  };
  try {
    const call = newTool();
    await call({ url: "http://tides.invalid/a" });
    const { front } = await call({ url: "https://tides.invalid/a#b", format: "text" });
    assert.deepEqual([front.cache_hit, asked], [true, ["https://tides.invalid/a"]]);
  } finally {
    globalThis.fetch = real;
  }
});

test("calls at once each get their own page", () =>
  withServer(
    (request, response) => reply(`<p>Page ${request.url}`)(request, response),
    async (origin) => {
      const [call, paths] = [newTool(), Array.from({ length: 20 }, (_, n) => `/${n}`)];
      const results = await Promise.all(paths.map((path) => call({ url: origin + path })));
      assert.deepEqual(
        results.map(({ body }) => body),
        paths.map((path) => `Page ${path}`),
      );
    },
  ));
