import assert from "node:assert/strict";
import { cpSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { runInWorker } from "../../build/pkg/workers/pool.js";
import { instantiate } from "../../build/pkg/generated/web.js";
import { compileModule } from "../../build/pkg/runtime/modules.js";
import { pdfOf, streamOf } from "../support/pdf.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import { reply, signalled, withServer } from "../support/server.mjs";
import { BUILT, newTool, webfetch } from "../support/tool.mjs";

const never = () => new AbortController().signal;

/** A conversion's output is binary, and has the content in it as UTF-8. */
const outputOf = async (order, signal = never()) =>
  Buffer.from(await runInWorker(order, signal)).toString();

/** A short content follows its length, the number of its pieces and the length of its one piece. */
function assertContent(output, content) {
  assert.ok(output.includes(String.fromCharCode(content.length, 1, content.length) + content));
}

function job(html, { url = "https://example.com/", format = "markdown", extent = "whole" } = {}) {
  const rendition = { kind: "Html", format, extent, has_link_targets: true };
  const input = JSON.stringify({ url, rendition, was_cut: false, link_header: "" });
  return {
    module: "web",
    name: "convert",
    input,
    body: new TextEncoder().encode(html),
    preparation: null,
  };
}

test("instances share no memory, so a trap in one spares the others", async () => {
  const module = await compileModule("web");
  assert.notEqual(instantiate(module).memory, instantiate(module).memory);
});

test("a trap fails its own job alone, and says why", async () => {
  const [trapped, next] = [job("a", { url: "no URL" }), job("<b>b")].map((it) => outputOf(it));
  await assert.rejects(trapped, /the core wrote the job/);
  assertContent(await next, "**b**");
});

test("a call that breaks the host's instance fails alone", () =>
  withServer(reply("Tides", "text/plain"), async (url) => {
    const [fetchIt, realFetch, broken] = [newTool(), globalThis.fetch, signalled()];
    const bystanders = [fetchIt, newTool()].map((it) => it({ url }, { ask: () => broken.promise }));
    globalThis.fetch = async () => ({ status: "no number", headers: new Headers() });
    await assert.rejects(fetchIt({ url }), /failed internally/);
    globalThis.fetch = realFetch;
    broken.resolve();
    for (const { body } of await Promise.all(bystanders)) assert.equal(body, "Tides");
  }));

test("a long page comes back whole", () =>
  withServer(reply("<p>A line of the long page.".repeat(50_000)), async (url) => {
    assert.equal((await webfetch({ url, extract_main: false })).front.word_count, 300_000);
  }));

test("a body is the same in the worker, however many slices it takes and whatever came before", async () => {
  const fetchIt = newTool();
  for (const bytes of [(4 << 20) + 1, 2 << 20, 900_000, 1000, 1]) {
    const text = Array.from({ length: bytes }, (_, at) => (at + bytes) % 7).join("");
    const last = await withServer(reply(text, "text/plain"), async (url) => {
      const { front } = await fetchIt({ url });
      return (await fetchIt({ url, page: front.page_count ?? 1, include_metadata: false })).output;
    });
    assert.ok(text.endsWith(last.match(/^\d+$/m)[0]), `${bytes} bytes`);
  }
});

test("a PDF is read from a resizable buffer, and from a spare one that is longer than it", async () => {
  const read = (url) => webfetch({ url });
  await withServer(reply("Stale. ".repeat(100_000), "text/plain"), read);
  for (const padding of [0, 2 << 20]) {
    const pdf = pdfOf([[["Ebb.", 50, 100]]], { objects: { 1000: streamOf("x".repeat(padding)) } });
    assert.match((await withServer(reply(pdf, "application/pdf"), read)).body, /Ebb\./);
  }
});

test("stopping a running or a waiting job leaves the others", async () => {
  const controller = new AbortController();
  await outputOf(job("warm"));
  const outcomes = Promise.allSettled([
    outputOf(job("<p>long".repeat(400_000)), controller.signal),
    outputOf(job("waiting"), controller.signal),
    outputOf(job("last")),
  ]);
  // A job joins the queue once it has its module.
  await compileModule("web");
  controller.abort();
  const [running, waiting, last] = await outcomes;
  assert.deepEqual([running.reason?.message, waiting.reason?.message], ["cancelled", "cancelled"]);
  assertContent(last.value, "last");
});

test("a short job does not wait for a long one", async () => {
  const controller = new AbortController();
  const long = outputOf(job("<p>long".repeat(1_400_000), { extent: "main" }), controller.signal);
  assertContent(await Promise.race([long, outputOf(job("short"))]), "short");
  controller.abort();
  await assert.rejects(long, /cancelled/);
});

test("a job that needs too much memory is refused, and large ones take turns", async () => {
  const huge = { ...job(""), body: new Uint8Array(260 << 20) };
  await assert.rejects(outputOf(huge), /more than 256 MiB of memory/);
  const large = () => outputOf(job(`<!--${" ".repeat(33 << 20)}-->fits`));
  for (const output of await Promise.all([large(), large()])) assertContent(output, "fits");
});

test("any job calls the heartbeat as it works, which can end it", async () => {
  const module = (path) => JSON.stringify(join(BUILT, path));
  const script = `const { compileModule } = await import(${module("runtime/modules.js")});
    const { runJob } = (await import(${module("generated/web.js")})).instantiate(await compileModule("web"));
    let beats = 0;
    (await import(${module("runtime/imports.js")})).watchHeartbeat(() => { if (++beats === 200) throw "ended"; });
    try { runJob("convert", ${JSON.stringify(job("").input)}, Buffer.from("<p>a".repeat(200000))); }
    catch (reason) { console.log(reason); }`;
  const { stdout } = await runProgram(process.execPath, ["--input-type=module", "-e", script]);
  assert.equal(stdout, "ended\n");
});

test("a failed load of the core is tried again on the next call", () =>
  withServer(reply("Tides", "text/plain"), async (url) => {
    await withFolder(async (folder) => {
      cpSync(BUILT, folder, { recursive: true });
      const core = join(folder, "generated/host.wasm");
      renameSync(core, `${core}.away`);
      const tool = (await import(join(folder, "index.js"))).createWebfetchTool();
      const call = () => tool.execute({ url, include_metadata: false }, { ask: async () => {} });
      await assert.rejects(call(), /ENOENT/);
      renameSync(`${core}.away`, core);
      assert.equal((await call()).output, "Tides");
    });
  }));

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
      assert.match(await outputOf(deep), /deepest/);
    }
  }
});

test("a plain page is read with none of the code for file formats", () =>
  withFolder(async (folder) => {
    cpSync(BUILT, folder, {
      recursive: true,
      filter: (path) => !/documents\.|pdf/.test(path.slice(BUILT.length)),
    });
    const { createWebfetchTool } = await import(pathToFileURL(join(folder, "index.js")).href);
    const { output } = await withServer(reply("<h1>Tides</h1>"), (url) =>
      createWebfetchTool().execute({ url }, { ask: async () => {} }),
    );
    assert.ok(output.endsWith("# Tides"), output);
  }));
