// Times the plugin's load, its first call, cached calls and rendering. See docs/benchmarks.md.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { printTable, quantile } from "./figures.mjs";
import { ourWebfetch, serve } from "./memory-web.mjs";

const COLD_RUNS = 15;
const DELAY_MS = 100;
const LLMS_FULL_BYTES = 10 << 20;

/** An empty page that makes a request, and then draws its content. */
const SMALL_APP = `<!doctype html><title>Tides</title><div id="root"></div><script type="module">
await fetch("/data");
const row = (_, day) => "<p>On day " + day + " the sea leaves the bay twice.";
root.innerHTML = "<h1>Tides</h1>" + Array.from({ length: 50 }, row).join("");
</script>`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    package: { type: "string", default: "pkg" },
    cold: { type: "string" },
    options: { type: "string", default: "{}" },
  },
});
const [manuals] = positionals;

/** @type {(work: () => Promise<unknown>) => Promise<number>} */
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * In a new process: the load, and then what a call on this page adds to the network's delay.
 * @param {string} page
 * @returns {Promise<number[]>}
 */
async function coldTimes(page) {
  serve(readFileSync(join(manuals, page)), undefined, DELAY_MS);
  let webfetch;
  const load = await timed(
    async () =>
      (webfetch = await ourWebfetch(values.package, {
        isPaged: true,
        options: JSON.parse(values.options),
      })),
  );
  return [load, (await timed(() => webfetch({ url: "https://manuals.example/" }))) - DELAY_MS];
}

/** @type {(page: string, ...flags: string[]) => number[][]} */
function coldRuns(page, ...flags) {
  const args = [
    process.argv[1],
    manuals,
    `--package=${values.package}`,
    `--cold=${page}`,
    ...flags,
  ];
  return Array.from({ length: COLD_RUNS }, () => JSON.parse(execFileSync(process.execPath, args)));
}

/**
 * Python's and PostgreSQL's manuals as one Markdown file.
 * @returns {Promise<Buffer>}
 */
async function llmsFull() {
  const webfetch = await ourWebfetch(values.package, { isPaged: false });
  let text = "";
  for (const folder of ["python/library", "postgresql"]) {
    for (const file of readdirSync(join(manuals, folder))
      .filter((it) => it.endsWith(".html"))
      .sort()) {
      serve(readFileSync(join(manuals, folder, file)));
      text += `${await webfetch({ url: `https://manuals.example/${file}`, include_metadata: false })}\n\n`;
    }
  }
  return Buffer.alloc(LLMS_FULL_BYTES, text);
}

/** @type {(run: number | string) => object} */
const app = (run) => ({ url: `https://app.example/${run}` });

/** @returns {Promise<[string, number[]][]>} */
async function warmTimes() {
  const webfetch = await ourWebfetch(values.package, { isPaged: true });
  /** @type {(count: number, args: (run: number) => object) => Promise<number[]>} */
  const repeated = async (count, args) => {
    const times = [];
    for (let run = 0; run < count; run++) times.push(await timed(() => webfetch(args(run))));
    return times;
  };
  serve(readFileSync(join(manuals, "rust/std/vec/struct.Vec.html")));
  const url = "https://manuals.example/vec";
  await webfetch({ url });
  const pages = await repeated(200, (run) => ({ url, page: 1 + (run % 5) }));
  const sections = await repeated(200, () => ({ url: `${url}#method.retain` }));
  serve(Buffer.from(SMALL_APP));
  const first = await webfetch(app("first"));
  if (!first.includes("On day 49")) throw new Error(`The app was not rendered:\n${first}`);
  const renders = await repeated(9, app);
  serve(await llmsFull(), "text/plain");
  const query = "how do I cancel a running task after a timeout";
  const full = (site) => ({ url: `https://docs.${site}.example/`, query });
  return [
    ["A cached page of Vec", pages],
    ["A cached section of Vec", sections],
    ["A small app, in a browser that is running", renders],
    ["A query over 10 MiB, with its download and conversion", await repeated(9, full)],
    ["A query over 10 MiB, cached", await repeated(9, () => full(8))],
  ];
}

if (values.cold) {
  console.log(JSON.stringify(await coldTimes(values.cold)));
} else {
  const usual = coldRuns("python/library/json.html");
  const configured = coldRuns("python/library/json.html", '--options={"webfetch":{"model":"a/b"}}');
  const long = coldRuns("rust/std/vec/struct.Vec.html");
  const all = [
    ["Loading the plugin", usual.map(([load]) => load)],
    ["Loading it with options, which the core checks", configured.map(([load]) => load)],
    ["What the first call adds, on Python's json page", usual.map(([, call]) => call)],
    ["What the first call adds, on Rust's Vec page", long.map(([, call]) => call)],
    ...(await warmTimes()),
  ];
  printTable("Latency", [
    ["", "median ms", "slowest ms"],
    ...all.map(([name, times]) => [
      name,
      quantile(times).toFixed(2),
      quantile(times, 1).toFixed(2),
    ]),
  ]);
}
