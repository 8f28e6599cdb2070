import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const read = (body, args, path = "/get") =>
  withServer(reply(body, "text/plain"), (url) => webfetch({ url: url + path, ...args }));

const CONTENT = "<h1>Why</h1><pre><code>a &lt; b</code></pre><!-- left open";
const escaped = CONTENT.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const FEEDS = {
  RSS: `<?xml version="1.0"?><rss><channel><title>Bay</title>
    <item><title>Vec&lt;T&gt; & you</title><pubDate>2024-03-05</pubDate><link>https://example.com/1</link>
    <description>Why</description><content:encoded><![CDATA[${CONTENT}]]></content:encoded></item>
    <item><title>Next</title><description>Plain.</description></item></channel></rss>`,
  Atom: `<feed xml:base="https://example.com/"><title>Bay</title>
    <entry><title>Vec&lt;T&gt; &amp; you</title><link href="1"/><published>2024-03-05</published>
    <content type="html">${escaped}</content></entry>
    <entry><title>Next</title><content type="xhtml"><div><p>Plain.</p></div></content></entry></feed>`,
  "JSON Feed": JSON.stringify({
    version: "https://jsonfeed.org/version/1.1",
    title: "Bay",
    items: [
      {
        title: "Vec<T> & you",
        url: "https://example.com/1",
        date_published: "2024-03-05",
        content_html: CONTENT,
      },
      { title: "Next", content_text: "Plain." },
    ],
  }),
};

for (const [name, feed] of Object.entries(FEEDS)) {
  test(`${name} has a section for each entry, with its date, link and content`, async () => {
    const { front, body } = await read(feed);
    assert.deepEqual(
      [front.source_kind, front.headings],
      ["feed", ["Bay", "Vec<T> & you", "Why", "Next"]],
    );
    assertInOrder(
      body,
      "Date: 2024-03-05",
      "https://example.com/1",
      "### Why\n\n```\na < b\n```",
      "## Next\n\nPlain.",
    );
    assert.equal((await read(feed, { extract_main: false })).body, feed);
  });
}

test("Atom's fields in Base64 are decoded, and named if they are not text", async () => {
  const { body } = await read(`<feed><title>Bay</title>
    <entry><title mode="base64">${btoa("Tides")}</title>
    <content type="application/octet-stream">${btoa("High at noon.")}</content></entry>
    <entry><title>Chart</title><content type="image/png">iVBORw0K</content></entry></feed>`);
  assertInOrder(body, "## Tides\n\nHigh at noon.", "## Chart\n\n(Binary content: image/png)");
});

test("a text in Base64 is in the feed's charset", async () => {
  const { body } = await read(`<?xml version="1.0" encoding="iso-8859-1"?><feed><title>Bay</title>
    <entry><title>Tides</title><content type="text/html" mode="base64">${btoa("<b>Marée</b>")}</content></entry></feed>`);
  assertInOrder(body, "## Tides\n\n**Marée**");
});

test("a feed that breaks off says so", async () => {
  assert.match((await read(FEEDS.RSS.slice(0, -40))).body, /damaged or incomplete/);
});

test("YAML and TOML have sections by key path, with their comments", async () => {
  const yaml = "jobs:\n  build:\n    os: a\n  # Slow.\n  test:\n    os: b\nos: c\n";
  const toml = "[a]\nx = 1\n\n# Slow.\n[jobs.test]\nos = 'b'\n\n[z]\n";
  for (const [text, path, part] of [
    [yaml, "/ci.yml", "  # Slow.\n  test:\n    os: b"],
    [toml, "/ci.toml", "# Slow.\n[jobs.test]\nos = 'b'"],
  ]) {
    assert.equal((await read(text, {}, path)).body, text);
    const { output } = await read(text, { section: "jobs.test" }, path);
    assert.ok(output.trimEnd().endsWith(`]\n\n${part}`), output);
    assert.match((await read(text, { section: "jobs.test.absent" }, path)).output, /not found/);
  }
});
