// Scores and times whole tool calls over WCXB pages, beside other tools. See docs/benchmarks.md.

import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { pageIds, readPage } from "./corpus.mjs";
import { referenceOf } from "./reference.mjs";
import { report } from "./report.mjs";
import { score } from "./score.mjs";
import { TOOLS } from "./tools.mjs";

const OURS = "smartfetch";
const RUNS = 3;
const WARM_UP_PAGES = 30;
const VERDICT = /^\s*The content was not read, because/;
const HELD_OUT = new URL("../build/held-out/", import.meta.url);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peers: { type: "string", default: "slim,turndown,mdream" },
    every: { type: "string", default: "1" },
    package: { type: "string", default: "pkg" },
  },
});
const [folder] = positionals;

/** @type {Map<string, import("./tools.mjs").Tool>} */
const tools = new Map();
for (const name of [OURS, ...values.peers.split(",").filter(Boolean)]) {
  if (!TOOLS[name]) throw new Error(`No tool is called ${name}`);
  tools.set(name, await TOOLS[name](values.package));
}

/**
 * @param {import("./tools.mjs").Tool} tool
 * @param {import("./corpus.mjs").Page} page
 * @param {number} runs
 * @returns {Promise<{ markdown: string, ms: number, error?: string }>} The best of the runs.
 */
async function time(tool, page, runs) {
  const best = { markdown: "", ms: Infinity };
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    try {
      best.markdown = await tool(page);
    } catch (error) {
      return { markdown: "", ms: performance.now() - start, error: String(error) };
    }
    best.ms = Math.min(best.ms, performance.now() - start);
  }
  return best;
}

const ids = pageIds(folder).filter((_, index) => index % Number(values.every) === 0);
const hasHeldOut = ids.every((id) => existsSync(new URL(`${id}.md`, HELD_OUT)));

// The last pages serve as the warm-up: all the others are run before their turn comes.
for (const id of ids.slice(-WARM_UP_PAGES)) {
  for (const tool of tools.values()) await time(tool, readPage(folder, id), 1);
}

/** @type {import("./report.mjs").Row[]} */
const rows = [];
for (const id of ids) {
  const page = readPage(folder, id);
  const reference = referenceOf(page);
  const results = {};
  if (hasHeldOut) {
    results["held-out"] = score(readFileSync(new URL(`${id}.md`, HELD_OUT), "utf8"), reference);
  }
  for (const [name, tool] of tools) {
    const { markdown, ms, error } = await time(tool, page, RUNS);
    results[name] = { ...score(markdown, reference), ms, error, isFlagged: VERDICT.test(markdown) };
    if (error) console.error(`${name} failed on ${id}: ${error.slice(0, 200)}`);
  }
  rows.push({ id, type: page.type, url: page.url, hasReference: page.mainContent !== "", results });
  if (rows.length % 100 === 0) console.error(`${rows.length} of ${ids.length} pages`);
}

report(rows, OURS);
process.exit(rows.some(({ results }) => results[OURS].error) ? 1 : 0);
