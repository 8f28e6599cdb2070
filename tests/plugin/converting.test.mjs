import assert from "node:assert/strict";
import { test } from "node:test";
import { instantiateCore } from "../../build/pkg/core.js";
import { convertHere } from "../../build/pkg/effects/convert-here.js";
import { convertInWorker } from "../../build/pkg/effects/convert-in-worker.js";
import { reply, signalled, withServer } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const never = () => new AbortController().signal;

/** A conversion returns its content first, and the content's length in its last four bytes. */
async function contentOf(input, signal = never(), convert = convertInWorker) {
  const packed = Buffer.from(await convert(input, signal));
  return packed.toString("utf8", 0, packed.readUInt32LE(packed.length - 4));
}

const job = (
  html,
  { url = "https://example.com/", format = "markdown", extent = "whole" } = {},
) => ({
  bytes: new TextEncoder().encode(html),
  was_cut: false,
  content_type: null,
  url,
  rendition: { kind: "html", format, extent },
  form: null,
});

test("instances share no memory, so a trap in one spares the others", async () => {
  assert.notEqual((await instantiateCore()).memory, (await instantiateCore()).memory);
});

test("a trap fails its own job alone, and says why", async () => {
  for (const convert of [convertHere, convertInWorker]) {
    const [trapped, next] = [job("a", { url: "no URL" }), job("<b>b")].map((input) =>
      contentOf(input, never(), convert),
    );
    await assert.rejects(trapped, /the pipeline sends a parsed URL/);
    assert.ok((await next).endsWith("**b**"));
  }
});

test("a call that breaks the host's instance fails alone", () =>
  withServer(reply("Tides", "text/plain"), async (url) => {
    const [fetchIt, realFetch, broken] = [newTool(), globalThis.fetch, signalled()];
    const bystander = fetchIt({ url }, { ask: () => broken.promise });
    globalThis.fetch = async () => ({ status: "no number", headers: [] });
    await assert.rejects(fetchIt({ url }), /failed internally/);
    globalThis.fetch = realFetch;
    broken.resolve();
    assert.equal((await bystander).body, "Tides");
  }));

test("a page too long for the host's thread comes back whole", () =>
  withServer(reply("<p>A line of the long page.".repeat(50_000)), async (url) => {
    assert.equal((await webfetch({ url, extract_main: false })).front.word_count, 300_000);
  }));

test("stopping a running or a waiting job leaves the others", async () => {
  const controller = new AbortController();
  const outcomes = Promise.allSettled([
    contentOf(job("<p>long".repeat(400_000)), controller.signal),
    contentOf(job("waiting"), controller.signal),
    contentOf(job("last")),
  ]);
  setTimeout(() => controller.abort());
  const results = (await outcomes).map(({ value, reason }) => value?.slice(-4) ?? reason.message);
  assert.deepEqual(results, ["cancelled", "cancelled", "last"]);
});

test("the deepest pages fit the WebAssembly stack", async () => {
  const openings = [
    "<b><i>",
    "<ul><li>",
    "<blockquote>",
    "<table><tr><th>a<th>b<tr><td>",
    "<math><mrow>",
    "<pre><b>",
  ];
  for (const opening of openings) {
    for (const format of ["markdown", "html"]) {
      const deep = job(`${opening.repeat(2000)}deepest`, { format, extent: "main" });
      assert.match(await contentOf(deep), /deepest/);
    }
  }
});
