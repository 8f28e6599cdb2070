import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { Downloads } from "../../build/pkg/effects/downloads.js";
import { ARTICLE, ARTICLE_MARKDOWN, reply, signalled, withServer } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const MEBIBYTE = 1 << 20;

function stalled(_, response) {
  response.writeHead(200, { "content-type": "text/plain" }).write("start");
}

test("compressed bodies are inflated", async () => {
  const codings = { gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };
  for (const [coding, compress] of Object.entries(codings)) {
    const handler = reply(compress(ARTICLE), "text/html", { "content-encoding": coding });
    await withServer(handler, async (url) => {
      assert.equal((await webfetch({ url })).body, ARTICLE_MARKDOWN);
    });
  }
});

test("a body that fails to inflate before it is read throws nothing at the host", async () => {
  const readLate = (body) =>
    withServer(reply(body, "text/html", { "content-encoding": "gzip" }), async (url) => {
      const connection = { kind: "direct", addresses: [], bypasses_proxy: false };
      const transfer = new Downloads().open({ url, headers: [], body: null, connection });
      await transfer.head;
      await sleep(100);
      return transfer.read(MEBIBYTE, MEBIBYTE).finally(() => transfer.close());
    });
  assert.deepEqual(await readLate(""), []);
  await assert.rejects(readLate("This is not gzip."));
});

test("the text limit counts inflated bytes", () => {
  const bomb = gzipSync(Buffer.alloc(40 * MEBIBYTE, "tide\n"));
  return withServer(reply(bomb, "text/plain", { "content-encoding": "gzip" }), async (url) => {
    const fetchIt = newTool();
    const { front } = await fetchIt({ url });
    const last = await fetchIt({ url, page: front.page_count });
    assert.ok(front.truncated && last.body.endsWith("\n\n[..content truncated..]"));
    const lines = await fetchIt({ url: `${url}#L1` });
    assert.ok(lines.body.includes(`Lines 1 to 1 of ${(10 * MEBIBYTE) / "tide\n".length}.`));
  });
});

test("a failing status throws with the page's text and Retry-After", () => {
  const page = "<style>p{}</style><h1>Slow down</h1><p>Too many requests.";
  return withServer(reply(page, "text/html", { "retry-after": "7" }, 429), (url) =>
    assert.rejects(webfetch({ url }), {
      message:
        "Request failed with status code: 429\n\nRetry-After: 7\n\nSlow down\n\nToo many requests.",
    }),
  );
});

test("a broken connection names its cause", async () => {
  const closed = await withServer({}, (url) => url);
  await assert.rejects(webfetch({ url: closed }), /connection refused/);
  await withServer(reply(ARTICLE), (url) =>
    assert.rejects(webfetch({ url: url.replace("http:", "https:") }), /TLS/),
  );
  await withServer(reply("not gzip at all", "text/html", { "content-encoding": "gzip" }), (url) =>
    assert.rejects(webfetch({ url }), /compressed body is damaged/),
  );
  const cutShort = (request, response) => {
    response.writeHead(200, { "content-type": "text/plain", "content-length": 5000 });
    response.write("start", () => setTimeout(() => request.socket.destroy(), 20));
  };
  await withServer(cutShort, (url) => assert.rejects(webfetch({ url }), /closed early/));
});

test("the deadline covers the wait and the body", async () => {
  for (const [handler, activity] of [
    [() => {}, /timed out .* waiting/],
    [stalled, /timed out .* body/],
  ]) {
    await withServer(handler, (url) => assert.rejects(webfetch({ url, timeout: "1" }), activity));
  }
});

test("an abort before the call asks for nothing and sends nothing", () =>
  withServer(reply(ARTICLE), async (url, requests) => {
    const context = { abort: AbortSignal.abort(), ask: () => assert.fail("asked") };
    await assert.rejects(webfetch({ url }, context), { name: "AbortError" });
    assert.equal(requests.length, 0);
  }));

test("an abort closes the connection, and the next call works", () => {
  const [controller, closed] = [new AbortController(), signalled()];
  const abortMidway = (request, response) => {
    request.socket.on("close", closed.resolve);
    stalled(request, response);
    setTimeout(() => controller.abort(), 20);
  };
  return withServer({ "/slow": abortMidway, "/": reply(ARTICLE) }, async (url) => {
    const call = newTool();
    const aborted = call({ url: `${url}/slow` }, { abort: controller.signal });
    await assert.rejects(aborted, { name: "AbortError" });
    await closed.promise;
    assert.equal((await call({ url })).body, ARTICLE_MARKDOWN);
  });
});
