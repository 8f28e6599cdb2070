// Measures what we find in PDFs: the structure of manuals against their HTML, the tables of two
// public sets against their truth, and the words of any file against `pdftotext`. See docs/benchmarks.md.

import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { printTable } from "./figures.mjs";
import { DEFAULT_FOLDER } from "./manuals/pages.mjs";
import { ourWebfetch, serve } from "./memory-web.mjs";
import { filesOf, MANUALS, withoutBookmarks } from "./pdf/manuals.mjs";
import { compare, partsOfHtml, partsOfMarkdown } from "./pdf/structure.mjs";
import { scoreTables } from "./pdf/tables.mjs";
import { recallByPage } from "./pdf/words.mjs";

/** @typedef {import("./pdf/structure.mjs").Count} Count */
/** @typedef {{ counts: Record<string, Count>, seconds: number[] }} Outcome */

const KINDS = ["headings", "code", "indents", "rows"];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    package: { type: "string", default: "pkg" },
    baseline: { type: "string" },
    manuals: { type: "string", default: DEFAULT_FOLDER },
    tables: { type: "string" },
    worst: { type: "string", default: "10" },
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
    for (const item of counts[values.list][label]) console.log(label, JSON.stringify(item));
  }
  return { counts, seconds };
}

/** @type {(part: number, all: number) => string} */
const share = (part, all) => (all === 0 ? "-" : `${((100 * part) / all).toFixed(1)}% of ${all}`);

/** @type {(outcomes: Outcome[]) => string[]} */
function cellsOf(outcomes) {
  const sum = (/** @type {(outcome: Outcome) => number} */ pick) =>
    outcomes.reduce((total, outcome) => total + pick(outcome), 0);
  const shares = KINDS.flatMap((kind) => [
    share(
      sum((outcome) => outcome.counts[kind].wanted - outcome.counts[kind].missed.length),
      sum((outcome) => outcome.counts[kind].wanted),
    ),
    String(sum((outcome) => outcome.counts[kind].extra.length)),
  ]);
  return [...shares, ...folders.map((_, at) => sum((outcome) => outcome.seconds[at]).toFixed(1))];
}

const timeHeads = folders.map((folder) => `CPU s, ${folder}`);

/** @type {(page: { missing: string[], wanted: number }) => number} */
const recallOf = ({ missing, wanted }) => 1 - (missing.length / wanted || 0);

/** @type {(files: string[]) => Promise<void>} */
async function reportWords(files) {
  const [lines, all] = [[["file", "pages", "word recall", "worst page", ...timeHeads]], []];
  for (const file of files) {
    const { text, seconds } = await read(readFileSync(file));
    const pages = recallByPage(file, text).map((page) => ({ ...page, name: basename(file) }));
    const whole = {
      missing: pages.flatMap(({ missing }) => missing),
      wanted: pages.reduce((sum, { wanted }) => sum + wanted, 0),
    };
    const recalls = [recallOf(whole), Math.min(...pages.map(recallOf))].map((recall) =>
      recall.toFixed(3),
    );
    lines.push([
      basename(file),
      pages.length,
      ...recalls,
      ...seconds.map((time) => time.toFixed(1)),
    ]);
    all.push(...pages);
  }
  printTable("Words", lines);
  const worst = all
    .toSorted((a, b) => b.missing.length - a.missing.length)
    .slice(0, Number(values.worst));
  printTable("The pages that lack most words", [
    ["file", "page", "recall", "missing", "flagged", "such as"],
    ...worst.map((page) => [
      page.name,
      page.number,
      recallOf(page).toFixed(3),
      page.missing.length,
      page.isFlagged ? "yes" : "no",
      page.missing.slice(0, 8).join(" ").slice(0, 60),
    ]),
  ]);
}

/** @type {(folder: string) => Promise<void>} */
async function reportTables(folder) {
  const files = globSync("**/*.pdf", { cwd: folder })
    .map((path) => join(folder, path))
    .toSorted();
  if (files.length === 0) throw new Error(`${folder} has no PDFs`);
  const lines = [["set", "files", "F1", "precision", "recall", ...timeHeads]];
  for (const [set, own] of Map.groupBy(files, (file) => dirname(file))) {
    const scores = [];
    for (const file of own) {
      const { text, seconds } = await read(readFileSync(file));
      scores.push({ ...scoreTables(file, text), seconds });
      if (values.list)
        console.log(file, scores.at(-1).precision.toFixed(2), scores.at(-1).recall.toFixed(2));
    }
    const sum = (/** @type {(score: any) => number} */ pick) =>
      scores.reduce((total, score) => total + pick(score), 0);
    const [precision, recall] = ["precision", "recall"].map(
      (name) => sum((score) => score[name]) / own.length,
    );
    const figures = [(2 * precision * recall) / (precision + recall), precision, recall];
    lines.push([
      basename(set),
      own.length,
      ...figures.map((figure) => figure.toFixed(3)),
      ...folders.map((_, at) => sum(({ seconds }) => seconds[at]).toFixed(1)),
    ]);
  }
  printTable("Tables", lines);
}

if (positionals.length > 0) await reportWords(positionals);
else if (values.tables) await reportTables(values.tables);
else {
  const isChosen = ({ name, set }) => !values.only || new RegExp(values.only).test(name + set);
  for (const [set, manuals] of Map.groupBy(MANUALS.filter(isChosen), (manual) => manual.set)) {
    const outcomes = [];
    for (const manual of manuals) outcomes.push(await measure(manual));
    printTable(`Recovered, and false ones: ${set}`, [
      ["manual", "generator", ...KINDS.flatMap((kind) => [kind, "false"]), ...timeHeads],
      ...manuals.map(({ name, generator }, at) => [name, generator, ...cellsOf([outcomes[at]])]),
      ["all", "", ...cellsOf(outcomes)],
    ]);
  }
}
