// Compares the structure that we find in PDFs with that of the same manuals in HTML, or the words
// of given files with those that `pdftotext` finds. See docs/benchmarks.md.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { printTable } from "./figures.mjs";
import { DEFAULT_FOLDER } from "./manuals/pages.mjs";
import { ourWebfetch, serve } from "./memory-web.mjs";
import { filesOf, MANUALS, withoutBookmarks } from "./pdf/manuals.mjs";
import { compare, partsOfHtml, partsOfMarkdown } from "./pdf/structure.mjs";
import { f1, words } from "./score.mjs";

/** @typedef {import("./pdf/structure.mjs").Count} Count */
/** @typedef {{ counts: Record<string, Count>, seconds: number[] }} Outcome */

const KINDS = ["headings", "code", "indents", "rows"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    package: { type: "string", default: "pkg" },
    baseline: { type: "string" },
    manuals: { type: "string", default: DEFAULT_FOLDER },
    only: { type: "string" },
    list: { type: "string" },
  },
});
const folders = [values.package, values.baseline].filter(Boolean);
const tools = await Promise.all(folders.map((folder) => ourWebfetch(folder, { isPaged: false })));
let calls = 0;

/**
 * @param {Buffer} pdf
 * @returns {Promise<{ text: string, seconds: number[] }>} Our text, and each package's CPU time.
 */
async function read(pdf) {
  serve(pdf, "application/pdf");
  const [texts, seconds] = [[], []];
  for (const webfetch of tools) {
    const [url, before] = [`https://pdf.example/${calls++}`, process.cpuUsage()];
    texts.push(await webfetch({ url, include_metadata: false, timeout: 120 }));
    const { user, system } = process.cpuUsage(before);
    seconds.push((user + system) / 1e6);
  }
  return { text: texts[0], seconds };
}

/** @type {(manual: import("./pdf/manuals.mjs").Manual) => Promise<Outcome>} */
async function measure(manual) {
  const { pdf, pages } = filesOf(manual, values.manuals);
  const { text, seconds } = await read(withoutBookmarks(pdf));
  const counts = compare(partsOfHtml(pages), partsOfMarkdown(text));
  for (const label of values.list ? ["missed", "extra"] : []) {
    for (const it of counts[values.list][label]) console.log(label, JSON.stringify(it));
  }
  return { counts, seconds };
}

/** @type {(part: number, all: number) => string} */
const share = (part, all) => (all === 0 ? "-" : `${((100 * part) / all).toFixed(1)}% of ${all}`);

/** @type {(outcomes: Outcome[]) => string[]} */
function cellsOf(outcomes) {
  const sum = (/** @type {(it: Outcome) => number} */ pick) =>
    outcomes.reduce((total, it) => total + pick(it), 0);
  const shares = KINDS.flatMap((kind) => [
    share(
      sum((it) => it.counts[kind].wanted - it.counts[kind].missed.length),
      sum((it) => it.counts[kind].wanted),
    ),
    String(sum((it) => it.counts[kind].extra.length)),
  ]);
  return [...shares, ...folders.map((_, at) => sum((it) => it.seconds[at]).toFixed(1))];
}

const timeHeads = folders.map((folder) => `CPU s, ${folder}`);
if (positionals.length > 0) {
  const lines = [["file", "pages", "word F1", ...timeHeads]];
  for (const file of positionals) {
    const { text, seconds } = await read(readFileSync(file));
    const theirs = String(execFileSync("pdftotext", [file, "-"], { maxBuffer: Infinity }));
    const [pages, score] = [theirs.split("\f").length - 1, f1(words(text), words(theirs))];
    lines.push([basename(file), pages, score.toFixed(3), ...seconds.map((it) => it.toFixed(1))]);
  }
  printTable("Words", lines);
} else {
  const isChosen = ({ name, set }) => !values.only || new RegExp(values.only).test(name + set);
  for (const [set, manuals] of Map.groupBy(MANUALS.filter(isChosen), (it) => it.set)) {
    const outcomes = [];
    for (const manual of manuals) outcomes.push(await measure(manual));
    printTable(`Recovered, and false ones: ${set}`, [
      ["manual", "generator", ...KINDS.flatMap((kind) => [kind, "false"]), ...timeHeads],
      ...manuals.map(({ name, generator }, at) => [name, generator, ...cellsOf([outcomes[at]])]),
      ["all", "", ...cellsOf(outcomes)],
    ]);
  }
}
