// Checks that no page can hurt the host, on Node and on OpenCode's Bun. See docs/limits.md.

import { parseArgs } from "node:util";
import { opencodeBinary } from "../../scripts/opencode.mjs";
import { installDependencies } from "../../scripts/run.mjs";
import { BOMBS, HOSTILE, LARGE, MIB } from "./bodies.mjs";
import { measure, ordinaryPage } from "./measure.mjs";

/** @typedef {import("node:http").RequestListener} Handler */
/** @typedef {import("./measure.mjs").Measures} Measures */
/** @typedef {(handler: Handler, plan: string, args?: object) => Promise<Measures>} Run */
/** @typedef {(run: Run) => Promise<[Measures, Record<string, boolean>]>} Case */

const TEXT = { "content-type": "text/plain", etag: '"1"' };

/** @type {(body: string | Buffer, headers: object) => Handler} */
const sending = (body, headers) => (_, response) => response.writeHead(200, headers).end(body);

/** @type {(run: Run, body: import("./bodies.mjs").Body) => ReturnType<Case>} */
async function read(run, { type, text, args }) {
  const it = await run(sending(text, { "content-type": type }), "once", args);
  const pages = Number(/^page_count: (\d+)/m.exec(it.output)?.[1] ?? 1);
  const isBounded = (pages - 1) * it.output.length <= 10 * text.length;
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
  const it = await run(sending(LARGE.prose(9 * MIB).text, { "content-type": "text/html" }), plan);
  return [it, { "a readable error": cause.test(it.output) }];
};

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
  ["100 calls at once", async (run) => [await run(ordinaryPage, "together"), {}]],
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
    "each call's own page": it.areOwn !== false,
    "the next call": it.nextWorks,
    "no listener left": it.listeners === 0,
  };
  const [ms, stall, growth] = [it.ms, it.stallMs, it.growth].map((n) => n.toFixed(0).padStart(5));
  const unmet = Object.keys(demands).filter((name) => !demands[name]);
  return { figures: `${ms} ms, stall ${stall} ms, ${growth} MB`, unmet };
}

const { values } = parseArgs({
  options: { package: { type: "string", default: "pkg" }, only: { type: "string", default: "" } },
});
installDependencies();
for (const [name, check] of CASES.filter(([title]) => new RegExp(values.only).test(title))) {
  for (const [label, runtime] of Object.entries({
    Node: process.execPath,
    Bun: opencodeBinary(),
  })) {
    const run = (handler, plan, args) =>
      measure(runtime, handler, { folder: values.package, plan, args });
    const { figures = "", unmet } = await judge(check, run).catch(({ message }) => ({
      unmet: [message],
    }));
    if (unmet.length > 0) process.exitCode = 1;
    console.log(
      `${name.padEnd(32)}${label.padEnd(5)}${figures}  ${unmet.length > 0 ? `FAILED: ${unmet.join(", ")}` : "ok"}`,
    );
  }
}
