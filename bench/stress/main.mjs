// Checks that no page can hurt the host, on Node and on OpenCode's Bun. See docs/limits.md.

import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { brotliCompressSync } from "node:zlib";
import { opencodeBinary } from "../../scripts/opencode.mjs";
import { installDependencies } from "../../scripts/run.mjs";
import { BOMBS, HOSTILE, LARGE, MIB } from "./bodies.mjs";
import { CONCURRENT_CASES } from "./concurrent.mjs";
import { FORMAT_CASES } from "./formats.mjs";
import { measure, ordinaryPage, sending } from "./measure.mjs";

/** @typedef {import("node:http").RequestListener} Handler */
/** @typedef {import("./measure.mjs").Measures} Measures */
/** @typedef {(handler: Handler, plan: string, args?: object) => Promise<Measures>} Run */
/** @typedef {(run: Run) => Promise<[Measures, Record<string, boolean>]>} Case */

/** The caches, and the room that the host's instance of the core needs to fill them. */
const MAX_KEPT_MEGABYTES = 200;

const HTML = { "content-type": "text/html" };
const TEXT = { "content-type": "text/plain", etag: '"1"' };

/** @type {(run: Run, body: import("./bodies.mjs").Body) => ReturnType<Case>} */
async function read(run, { type, text, args }) {
  const it = await run(sending(text, { "content-type": type }), "once", args);
  const pages = Number(/^page_count: (\d+)/m.exec(it.output)?.[1] ?? 1);
  // A page also ends at 2,000 lines, however short they are.
  const pagesOfLines = text.toString().split("\n").length / 1900;
  const isBounded = (pages - 1 - pagesOfLines) * it.output.length <= 10 * text.length;
  return [
    it,
    {
      "an answer": it.output.startsWith("---"),
      "in 2 s": it.ms < 2000,
      "bounded output": isBounded,
    },
  ];
}

/** @type {(make: (bytes: number) => import("./bodies.mjs").Body) => Case} */
const large = (make) => async (run) => {
  const [[small], [it, demands]] = [await read(run, make(MIB)), await read(run, make(10 * MIB))];
  // Ten times the input. The floors are the noise of a run that takes next to nothing.
  const isLinear =
    it.ms < 15 * Math.max(small.ms, 20) && it.growth < 15 * Math.max(small.growth, 10);
  return [it, { ...demands, linear: isLinear, whole: it.output.includes("truncated: false") }];
};

/** @type {(coding: string) => Case} */
const bomb = (coding) => {
  let body;
  return async (run) => {
    body ??= await BOMBS[coding]();
    const it = await run(sending(body, { ...TEXT, "content-encoding": coding }), "once");
    const isFlagged = /truncated: true|^Error: .*cannot decompress/.test(it.output);
    return [it, { "under 100 MB": it.growth < 100, flagged: isFlagged }];
  };
};

/**
 * The server behaves on its second request, which no cached part of the first may answer.
 * @type {(handler: Handler, cause: RegExp) => Case}
 */
const broken = (handler, cause) => async (run) => {
  let requests = 0;
  const once = (request, response) => {
    if (request.headers["if-none-match"]) return response.writeHead(304).end();
    (requests++ === 0 ? handler : ordinaryPage)(request, response);
  };
  const it = await run(once, "twice", { timeout: 1 });
  return [it, { "the cause": cause.test(it.output), "by the deadline": it.ms < 1500 }];
};

/** @type {(handler: Handler, cause: RegExp) => Case} */
const endless = (handler, cause) => async (run) => {
  const it = await run(handler, "once", { timeout: 2 });
  return [it, { "the cause": cause.test(it.output), "by the deadline": it.ms < 2500 }];
};

/** @type {(plan: string, cause: RegExp) => Case} */
const sabotage = (plan, cause) => async (run) => {
  const it = await run(sending(LARGE.prose(9 * MIB).text, HTML), plan);
  return [it, { "a readable error": cause.test(it.output) }];
};

/** @type {(handler: Handler, plan: string, expected: RegExp) => Case} */
const hostile = (handler, plan, expected) => async (run) => {
  const it = await run(handler, plan);
  return [it, { "an answer": expected.test(it.output) }];
};

/** @type {Handler} */
function refreshLoop({ url }, response) {
  if (url === "/") response.writeHead(302, { location: "/?b" }).end();
  else response.writeHead(200, HTML).end('<meta http-equiv="refresh" content="0; url=/">');
}

/** @type {Handler} */
function sevenCodings(_, response) {
  const codings = Array(7).fill("br");
  const body = codings.reduce((bytes) => brotliCompressSync(bytes), randomBytes(30_000));
  response.writeHead(200, { ...TEXT, "content-encoding": codings.join() }).end(body);
}

/** @type {Handler} */
function emptyResults(_, response) {
  const text = `{"results":[${Array(1_600_000).fill("{}")}]}`;
  response.end(JSON.stringify({ result: { content: [{ text }] } }));
}

/** @type {Handler} */
function longLlmsIndex({ url }, response) {
  if (url !== "/?/llms.txt") return void response.writeHead(404).end();
  const links = Array.from(
    { length: 20_000 },
    (_, n) => `- [Tide tables ${n}](/guide/tide-${n}.md)`,
  );
  response.writeHead(200, TEXT).end(`# Bay\n\n${links.join("\n")}`);
}

/** @type {Handler} */
function flood(_, response) {
  const more = () => {
    while (response.write("tide\n".repeat(9999)));
  };
  response.writeHead(200, TEXT).on("drain", more);
  more();
}

/** @type {Handler} */
function drip(_, response) {
  const timer = setInterval(() => response.write("tide\n"), 50);
  response.writeHead(200, TEXT).on("close", () => clearInterval(timer));
}

/** @type {(headers: object, end: (socket: import("node:net").Socket) => void) => Handler} */
const cutShort = (headers, end) => (request, response) => {
  response.writeHead(200, { ...TEXT, ...headers }).write("tide\n".repeat(999));
  setTimeout(() => end(request.socket), 50);
};

/** @type {[string, Case][]} */
const CASES = [
  ...Object.entries(LARGE).map(([name, make]) => [`10 MiB: ${name}`, large(make)]),
  ...Object.entries(HOSTILE).map(([name, make]) => [name, (run) => read(run, make())]),
  ...Object.keys(BOMBS).map((coding) => [`1 GiB of ${coding}`, bomb(coding)]),
  ["an endless body", endless(flood, /cut at the limit of 10 MiB/)],
  [
    "a redirect loop",
    endless(
      (_, response) => response.writeHead(302, { location: "/" }).end(),
      /Too many redirects/,
    ),
  ],
  ["a dripping body", broken(drip, /timed out after 1 s while reading the body/)],
  [
    "a reset body",
    broken(
      cutShort({}, (socket) => socket.resetAndDestroy()),
      /closed early/,
    ),
  ],
  [
    "a body below its stated size",
    broken(
      cutShort({ "content-length": 99_999 }, (socket) => socket.end()),
      /closed early/,
    ),
  ],
  ["a loop with a meta refresh", endless(refreshLoop, /Too many redirects/)],
  ["seven codings", endless(sevenCodings, /^Error: .*compressed more than 5 times/)],
  ["a search reply of empty results", hostile(emptyResults, "search", /^No results/)],
  ["a 404 beside a long llms.txt", hostile(longLlmsIndex, "docsSite", /nearest links/)],
  ...FORMAT_CASES,
  ...CONCURRENT_CASES,
  [
    "10,000 calls in a row",
    async (run) => {
      const it = await run(ordinaryPage, "inRow");
      return [it, { "memory levels off": it.lateGrowth < 25 }];
    },
  ],
  ["a trap", sabotage("trap", /could not be converted: panicked/)],
  ["a killed worker", sabotage("kill", /could not be converted: the worker stopped/)],
];

/**
 * @param {Case} check
 * @param {Run} run
 * @returns {Promise<{ figures: string, unmet: string[] }>}
 */
async function judge(check, run) {
  const [it, own] = await check(run);
  const demands = {
    ...own,
    "no stall of 100 ms": it.stallMs < 100,
    "growth under 400 MB": it.growth < 400,
    "memory given back": it.kept < MAX_KEPT_MEGABYTES,
    "idle afterwards": it.busyShare < 0.8,
    "each call's own page": it.areOwn !== false,
    "the next call": it.nextWorks,
    "no listener left": it.listeners === 0,
  };
  const [ms, stall, growth, kept] = [it.ms, it.stallMs, it.growth, it.kept].map((n) =>
    n.toFixed(0).padStart(5),
  );
  const unmet = Object.keys(demands).filter((name) => !demands[name]);
  return { figures: `${ms} ms, stall ${stall} ms, ${growth} MB, ${kept} kept`, unmet };
}

/** @type {(runtime: string) => { figures: string, unmet: string[] }} */
function searchForGrowth(runtime) {
  const task = { folder: values.package, seed: Number(values.seed), trials: Number(values.trials) };
  const script = fileURLToPath(new URL("growth.mjs", import.meta.url));
  const options = { env: { BUN_BE_BUN: "1" }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(runtime, [script, JSON.stringify(task)], options);
  const unmet = stdout || status !== 0 ? [`\n${stdout}${stderr}`] : [];
  return { figures: `${task.trials} trials from seed ${task.seed}`, unmet };
}

/** @type {(check: Case) => (runtime: string) => Promise<{ figures?: string, unmet: string[] }>} */
const judging = (check) => (runtime) =>
  judge(check, (handler, plan, args) =>
    measure(runtime, handler, { folder: values.package, plan, args }),
  ).catch(({ message }) => ({ unmet: [message] }));

const { values } = parseArgs({
  options: {
    package: { type: "string", default: "pkg" },
    only: { type: "string", default: "" },
    seed: { type: "string", default: "1" },
    trials: { type: "string", default: "600" },
  },
});
if (process.platform !== "linux") {
  console.log("Skipped: the stress test reads a process's peak memory from Linux's /proc.");
  process.exit(0);
}
installDependencies();
const runtimes = { Node: process.execPath, Bun: opencodeBinary() };
const checks = [
  ...CASES.map(([name, check]) => [name, judging(check)]),
  ["superlinear growth", searchForGrowth],
];
for (const [name, check] of checks.filter(([title]) => new RegExp(values.only).test(title))) {
  for (const [label, runtime] of Object.entries(runtimes)) {
    const { figures = "", unmet } = await check(runtime);
    const verdict = unmet.length === 0 ? "ok" : `FAILED: ${unmet.join(", ")}`;
    console.log(`${name.padEnd(36)}${label.padEnd(5)}${figures}  ${verdict}`);
    if (unmet.length > 0) process.exitCode = 1;
  }
}
