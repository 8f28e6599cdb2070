// Makes the calls of one stress case in a process of its own, and prints what it measured. It does
// not call `exit`, so anything that the plugin leaves open shows as a process that does not end.

import { getEventListeners } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";

const SETTLE_MS = 300;

/** What Linux keeps of the name of Bun's compiler, which may optimise the core long after a call. */
const COMPILER_THREAD = "t Helper Thread\n";

const { folder, origin, plan, args } = JSON.parse(process.argv[2]);
const { createWebfetchTool, createWebsearchTool } = await import(
  new URL(`../../${folder}/index.js`, import.meta.url).href
);
const tool = createWebfetchTool();
const context = { ask: async () => {}, abort: new AbortController().signal };

/** @type {(used: typeof tool, given: object) => Promise<string>} */
const outputOf = (used, given) =>
  used.execute(given, context).then(
    ({ output }) => output,
    ({ message }) => `Error: ${message}`,
  );

/** @type {(path: string, more?: object) => Promise<string>} */
const read = (path, more) => outputOf(tool, { url: origin + path, render: "never", ...more });

/** @type {(path: string) => Promise<boolean>} */
const readsOwnPage = async (path) => (await read(path)).includes(`# Page ${path}\n`);

/** @type {(output: string) => boolean} */
const isWhole = (output) => output.includes("\ntruncated: false\n");

const megabytes = () => process.memoryUsage.rss() / 1e6;

/**
 * The CPU time of this process, without that of the engine's compiler.
 * @returns {number}
 */
function busyMs() {
  const { user, system } = process.cpuUsage();
  const compilersMs = readdirSync("/proc/self/task").map((thread) => {
    try {
      const [name, times] = ["comm", "schedstat"].map((file) =>
        readFileSync(`/proc/self/task/${thread}/${file}`, "utf8"),
      );
      const isCompiler = name === COMPILER_THREAD || globalThis.engineThreads?.includes(thread);
      return isCompiler ? Number.parseInt(times) / 1e6 : 0;
    } catch {
      // It has just ended.
      return 0;
    }
  });
  return compilersMs.reduce((rest, ms) => rest - ms, (user + system) / 1000);
}

/**
 * Spoils the worker's next job, while another call waits its turn.
 * @param {(worker: Worker, job: { input: string }) => void} spoil
 * @returns {Promise<{ output: string, areOwn: boolean }>}
 */
async function sabotaged(spoil) {
  const { postMessage } = Worker.prototype;
  let bystander;
  Worker.prototype.postMessage = function (job, ...rest) {
    Worker.prototype.postMessage = postMessage;
    bystander = readsOwnPage("/long/bystander");
    spoil(this, job.order);
    postMessage.call(this, job, ...rest);
  };
  return { output: await read("/"), areOwn: await bystander };
}

const PLANS = {
  once: async () => ({ output: await read("/", args) }),
  twice: async () => ({ output: await read("/", args), areOwn: await readsOwnPage("/") }),
  async together() {
    const paths = Array.from({ length: 100 }, (_, n) => `/${n % 4 ? "short" : "long"}/${n}`);
    return { areOwn: (await Promise.all(paths.map(readsOwnPage))).every(Boolean) };
  },
  async inRow() {
    let areOwn = true;
    const peaks = [0, 0, 0, 0];
    for (let n = 0; n < 10_000; n++) {
      areOwn &&= await readsOwnPage(`/${n % 100 ? "short" : "long"}/${n}`);
      const quarter = Math.floor(n / 2500);
      peaks[quarter] = Math.max(peaks[quarter], megabytes());
    }
    return { areOwn, lateGrowth: peaks[3] - Math.max(...peaks.slice(0, 3)) };
  },
  async search() {
    const options = { websearch: { providers: "exa", endpoints: { exa: origin } } };
    return { output: await outputOf(createWebsearchTool({}, options), { query: "tides" }) };
  },
  /** Only the name of a docs site makes a call look for llms.txt. */
  async docsSite() {
    const realFetch = globalThis.fetch;
    globalThis.fetch = (url, init) => realFetch(`${origin}/?${new URL(url).pathname}`, init);
    const output = await outputOf(tool, { url: "https://docs.bay.example/guide/tide-tables" });
    globalThis.fetch = realFetch;
    return { output };
  },
  async beside() {
    const slow = Promise.all([1, 2, 3].map((n) => read(`/?${n}`, args)));
    await sleep(300);
    const start = performance.now();
    const areOwn = await readsOwnPage("/short/beside");
    return { areOwn, besideMs: performance.now() - start, output: (await slow)[0] };
  },
  async atOnce() {
    const calls = Array.from({ length: args.count }, (_, n) => read(`/?${n}`, { timeout: 120 }));
    return { wholeCount: (await Promise.all(calls)).filter(isWhole).length };
  },
  /** Each tool has a cache of its own, as each project of a host does. */
  async manyTools() {
    const tools = Array.from({ length: args.count }, () => createWebfetchTool());
    const outputs = [];
    for (const own of tools) {
      for (const n of [1, 2, 3]) outputs.push(await outputOf(own, { url: `${origin}/?${n}` }));
    }
    return { wholeCount: outputs.filter(isWhole).length };
  },
  trap: () => sabotaged((_, job) => (job.input = "no job")),
  kill: () => sabotaged((worker) => setTimeout(() => worker.terminate(), 20)),
};

// The first calls compile the core and start the worker.
for (const path of ["/short/first", "/long/first"]) await read(path);

const [before, start] = [megabytes(), performance.now()];
let [stallMs, lastTick] = [0, start];
const tick = () => {
  stallMs = Math.max(stallMs, performance.now() - lastTick);
  lastTick = performance.now();
};
const ticker = setInterval(tick, 1);
const outcome = await PLANS[plan]();
tick();
clearInterval(ticker);
const ms = performance.now() - start;

// A job that was stopped must not go on, nor keep its memory.
await sleep(SETTLE_MS);
const busyBefore = busyMs();
await sleep(SETTLE_MS);
const busyShare = (busyMs() - busyBefore) / SETTLE_MS;

console.log(
  JSON.stringify({
    ...outcome,
    ms,
    busyShare,
    kept: megabytes() - before,
    stallMs,
    before,
    nextWorks: await readsOwnPage("/long/next"),
    listeners: getEventListeners(context.abort, "abort").length,
  }),
);
