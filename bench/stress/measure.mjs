// Runs one stress case: a server on loopback, and a client under a memory cap.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** A limit on address space would not do: WebAssembly reserves gigabytes that it never touches. */
const CAP_MEGABYTES = 1000;
const TIMEOUT_MS = 180_000;
const CLIENT = fileURLToPath(new URL("client.mjs", import.meta.url));
const FIRST_THREADS = fileURLToPath(new URL("first-threads.cjs", import.meta.url));

/**
 * @typedef {object} Measures
 * @property {string} [output]
 * @property {boolean} [areOwn] Whether the other calls each got their own page.
 * @property {number} [lateGrowth]
 * @property {number} [besideMs] How long an ordinary page took while slow jobs ran.
 * @property {number} [wholeCount] How many of the calls got an answer that was not cut.
 * @property {number} ms
 * @property {number} busyShare Of one core, after the calls had ended.
 * @property {number} kept Resident memory after the calls over its level before, in MB.
 * @property {number} stallMs
 * @property {number} growth The peak of resident memory over its level before, in MB.
 * @property {boolean} nextWorks
 * @property {number} listeners
 */

/** @type {import("node:http").RequestListener} */
export function ordinaryPage({ url }, response) {
  const paragraphs = "<p>The sea leaves the bay twice a day.</p>".repeat(
    url.startsWith("/long") ? 5000 : 700,
  );
  response.writeHead(200, { "content-type": "text/html", etag: '"1"' });
  response.end(`<main><h1>Page ${url}</h1>${paragraphs}</main>`);
}

/** @type {(body: string | Buffer, headers: object) => import("node:http").RequestListener} */
export const sending = (body, headers) => (_, response) =>
  response.writeHead(200, headers).end(body);

/** @type {(pid: number) => number} */
function peakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) * 0.001024;
  } catch {
    // It has just ended.
    return 0;
  }
}

/**
 * @param {string} runtime
 * @param {import("node:http").RequestListener} handler For the path `/`, with any query.
 * @param {{ folder: string, plan: string, args?: object }} task
 * @returns {Promise<Measures>}
 */
export async function measure(runtime, handler, task) {
  const server = createServer((request, response) =>
    (/^\/($|\?)/.test(request.url) ? handler : ordinaryPage)(request, response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const flags = runtime === process.execPath ? ["--require", FIRST_THREADS] : [];
  const client = spawn(runtime, [...flags, CLIENT, JSON.stringify({ ...task, origin })], {
    env: { BUN_BE_BUN: "1" },
    timeout: TIMEOUT_MS,
  });
  let peak = 0;
  const watch = setInterval(() => {
    peak = Math.max(peak, peakMegabytes(client.pid));
    if (peak > CAP_MEGABYTES) client.kill("SIGKILL");
  }, 10);
  const [stdout, stderr, [status]] = await Promise.all([
    text(client.stdout),
    text(client.stderr),
    once(client, "exit"),
  ]);
  clearInterval(watch);
  server.close().closeAllConnections();
  if (peak > CAP_MEGABYTES) throw new Error("went over the memory cap");
  if (status !== 0 || stderr) throw new Error(stderr || "did not exit by itself");
  const measures = JSON.parse(stdout);
  return { ...measures, growth: peak - measures.before };
}
