// Makes the calls of one stress case in a process of its own, and prints what it measured. It does
// not call `exit`, so anything that the plugin leaves open shows as a process that does not end.

import { getEventListeners } from "node:events";
import { Worker } from "node:worker_threads";

const { folder, origin, plan, args } = JSON.parse(process.argv[2]);
const { createWebfetchTool } = await import(
  new URL(`../../${folder}/index.js`, import.meta.url).href
);
const tool = createWebfetchTool();
const context = { ask: async () => {}, abort: new AbortController().signal };

/** @type {(path: string, more?: object) => Promise<string>} */
const read = (path, more) =>
  tool.execute({ url: origin + path, ...more }, context).then(
    ({ output }) => output,
    ({ message }) => `Error: ${message}`,
  );

/** @type {(path: string) => Promise<boolean>} */
const readsOwnPage = async (path) => (await read(path)).includes(`# Page ${path}\n`);

const megabytes = () => process.memoryUsage.rss() / 1e6;

/**
 * Spoils the worker's next job, while another call waits its turn.
 * @param {(worker: Worker, job: { url: string }) => void} spoil
 * @returns {Promise<{ output: string, areOwn: boolean }>}
 */
async function sabotaged(spoil) {
  const { postMessage } = Worker.prototype;
  let bystander;
  Worker.prototype.postMessage = function (job, ...rest) {
    Worker.prototype.postMessage = postMessage;
    bystander = readsOwnPage("/long/bystander");
    spoil(this, job);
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
  trap: () => sabotaged((_, job) => (job.url = "no URL")),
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

console.log(
  JSON.stringify({
    ...outcome,
    ms: performance.now() - start,
    stallMs,
    before,
    nextWorks: await readsOwnPage("/long/next"),
    listeners: getEventListeners(context.abort, "abort").length,
  }),
);
