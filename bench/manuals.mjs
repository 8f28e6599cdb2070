// Counts what whole tool calls lose of real manuals, beside other tools. See docs/benchmarks.md.

import { existsSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { mean, printTable } from "./figures.mjs";
import { contentOf, measure } from "./manuals/measure.mjs";
import { DEFAULT_FOLDER, OWN_SITES, pagesOf, readSites } from "./manuals/pages.mjs";
import { TOOLS } from "./tools.mjs";

/** @typedef {{ kept: number, whole: number, foreign: number }} Figures */

const OURS = "smartfetch";
const HELD_OUT = new URL("../build/held-out/", import.meta.url);

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peers: { type: "string", default: "turndown,mdream" },
    package: { type: "string", default: "pkg" },
    sites: { type: "string" },
    only: { type: "string" },
    lost: { type: "boolean", default: false },
  },
});
const [folder = DEFAULT_FOLDER] = positionals;
const sites = readSites(values.sites ?? OWN_SITES).filter(
  ({ name, set }) => !values.only || values.only.split(",").some((it) => it === name || it === set),
);
if (sites.length === 0) throw new Error(`No manual or set is called ${values.only}`);

/** @type {Map<string, (page: import("./manuals/pages.mjs").ManualPage) => Promise<string> | string>} */
const tools = new Map();
/** @type {(page: { id: string }) => URL} */
const heldOut = ({ id }) => new URL(`${id}.md`, HELD_OUT);
if (!values.sites && existsSync(heldOut(pagesOf(sites[0], folder)[0]))) {
  tools.set("held-out", (page) => readFileSync(heldOut(page), "utf8"));
}
for (const name of [OURS, ...values.peers.split(",").filter(Boolean)]) {
  if (!TOOLS[name]) throw new Error(`No tool is called ${name}`);
  tools.set(name, await TOOLS[name](values.package));
}

/**
 * @param {import("./manuals/pages.mjs").Site} site
 * @returns {Promise<Figures[]>} Of each tool.
 */
async function measureSite(site) {
  const outcomes = new Map(tools.keys().map((name) => [name, []]));
  for (const page of pagesOf(site, folder)) {
    const content = contentOf(page.html, site);
    if (!content) continue;
    for (const [name, tool] of tools) outcomes.get(name).push(measure(await tool(page), content));
    const { lost } = outcomes.get(OURS).at(-1);
    if (values.lost && lost.length > 0) {
      const samples = lost.slice(0, 5).map((block) => block.slice(0, 40));
      console.log(`${page.url} lost ${lost.length}: ${samples.join(" ")}`);
    }
  }
  if (outcomes.get(OURS).length === 0) throw new Error(`${site.name} has no ${site.content}`);
  return [...outcomes.values()].map((pages) => ({
    kept: 1 - mean(pages.map((it) => it.lost.length)) / mean(pages.map((it) => it.blocks)),
    whole: mean(pages.map((it) => Number(it.lost.length === 0))),
    foreign: mean(pages.map((it) => it.foreign)) / mean(pages.map((it) => it.words)),
  }));
}

/** @type {(rows: Figures[][]) => Figures[]} */
const means = (rows) =>
  rows[0].map((_, tool) => ({
    kept: mean(rows.map((row) => row[tool].kept)),
    whole: mean(rows.map((row) => row[tool].whole)),
    foreign: mean(rows.map((row) => row[tool].foreign)),
  }));

/** @type {(share: number, digits: number) => string} */
const percent = (share, digits) => (100 * share).toFixed(digits).padStart(digits + 4);

/** @type {(figures: Figures) => string} */
const cell = ({ kept, whole, foreign }) =>
  `${percent(kept, 2)} ${percent(whole, 0)} ${percent(foreign, 1)}`;

for (const [set, members] of Map.groupBy(sites, (site) => site.set ?? "given")) {
  const rows = [];
  for (const site of members) rows.push(await measureSite(site));
  printTable(`The ${set} set: blocks kept, pages whole and foreign words, in percent`, [
    ["", ...tools.keys()],
    ...members.map((site, index) => [site.name, ...rows[index].map(cell)]),
    ["Mean", ...means(rows).map(cell)],
  ]);
}
process.exit(0);
