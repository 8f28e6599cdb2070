// Compares what we keep of Office files, e-books and feeds with what other converters keep, and how
// long each takes. See docs/benchmarks.md.
//
// Usage: formats.mjs --anydoc FOLDER --python PROGRAM [--package pkg] [--list] FOLDER...
// --anydoc is the installed npm package @firecrawl/anydoc-wasm. The Python has markitdown and
// feedparser. --list prints what a rival keeps and we do not.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { printTable, quantile } from "./figures.mjs";
import { ourWebfetch, serve } from "./memory-web.mjs";
import { partsOf, words } from "./score.mjs";

/** @typedef {{ text: string, ms: number }} Result */
/** @typedef {Record<"words" | "cells" | "code", string[]>} Contents */

const DOCUMENTS = [".docx", ".odt", ".xlsx", ".xlsm", ".ods", ".pptx", ".odp", ".epub"];
const MEASURES = ["words", "cells", "code"];

/** What markitdown writes of its own accord, and pandas for an empty cell. */
const MARKITDOWN_FILLER =
  /<!-- Slide number: \d+ -->|Unnamed: \d+|\bNa[NT]\b|### Notes:|\]\((?:data:image[^)]*|[^)/]*\.jpg)\)/g;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    package: { type: "string", default: "pkg" },
    anydoc: { type: "string" },
    python: { type: "string" },
    list: { type: "boolean" },
  },
});
const webfetch = await ourWebfetch(values.package, { isPaged: false });
let calls = 0;

/** @type {(work: () => Promise<string> | string) => Promise<Result>} The second run, in CPU time. */
async function timed(work) {
  await work();
  const before = process.cpuUsage();
  const text = await work();
  const { user, system } = process.cpuUsage(before);
  return { text, ms: (user + system) / 1000 };
}

/** @type {(paths: string[], convert: (bytes: Buffer, path: string) => Promise<string> | string) => Promise<Result[]>} */
async function convertAll(paths, convert) {
  const results = [];
  for (const path of paths) {
    const bytes = readFileSync(path);
    results.push(await timed(() => convert(bytes, path)));
  }
  return results;
}

/** @type {(bytes: Buffer, path: string) => Promise<string>} */
function ours(bytes, path) {
  serve(bytes, "application/octet-stream");
  const url = `https://files.example/${calls++}/${basename(path)}`;
  return webfetch({ url, include_metadata: false, timeout: 120 });
}

/** @type {(paths: string[]) => Promise<Result[]>} */
async function anydoc(paths) {
  const library = await import(pathToFileURL(resolve(values.anydoc, "anydoc_wasm.js")).href);
  library.initSync({ module: readFileSync(join(values.anydoc, "anydoc_wasm_bg.wasm")) });
  return convertAll(paths, (bytes) => {
    try {
      return library.toMarkdownBytes(bytes);
    } catch {
      return "";
    }
  });
}

/** @type {(tool: string, paths: string[]) => Result[]} */
function inPython(tool, paths) {
  const script = fileURLToPath(new URL("formats/rivals.py", import.meta.url));
  const options = { input: paths.join("\n"), encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" };
  const lines = execFileSync(values.python, [script, tool], options).trim().split("\n");
  return lines.map((line) => JSON.parse(line.replace(MARKITDOWN_FILLER, "")));
}

/** @type {(text: string) => string[]} Some tools escape an underscore, so it ends a word. */
const wordsOf = (text) => words(text.replaceAll("_", " "));

/** @type {(markdown: string) => Contents} Each tool has its own anchors, marks and spelling of TeX. */
function contentsOf(markdown) {
  const plain = markdown.replace(
    /<a id=[^>]*><\/a>|\]\(#[^)]*\)|\[\^\w+\]|\\[a-zA-Z]+|<\/?(?:br|su[bp])>/g,
    " ",
  );
  const cells = partsOf(plain)
    .tables.flat(2)
    .map((cell) => wordsOf(cell).join(" "));
  const code = partsOf(markdown)
    .code.flatMap((block) => block.split("\n"))
    .map((line) => line.trim());
  return { words: wordsOf(plain), cells: cells.filter(Boolean), code: code.filter(Boolean) };
}

/** @type {(wanted: string[], found: string[]) => string[]} Each of `found` answers for one. */
function missing(wanted, found) {
  const counts = new Map();
  for (const item of found) counts.set(item, (counts.get(item) ?? 0) + 1);
  return wanted.filter((item) => counts.set(item, (counts.get(item) ?? 0) - 1).get(item) < 0);
}

/** @type {(paths: string[], own: Result[], rival: string, theirs: Result[]) => void} */
function compare(paths, own, rival, theirs) {
  const rows = new Map();
  for (const [index, path] of paths.entries()) {
    if (theirs[index].text.trim() === "") continue;
    const [mine, other] = [own[index], theirs[index]].map(({ text }) => contentsOf(text));
    const lost = MEASURES.map((measure) => missing(other[measure], mine[measure]));
    const counts = MEASURES.map((measure, at) => [
      other[measure].length,
      lost[at].length,
      mine[measure].length,
      missing(mine[measure], other[measure]).length,
    ]);
    for (const [at, items] of lost.entries()) {
      if (!values.list || items.length === 0) continue;
      console.log(
        rival,
        basename(path),
        MEASURES[at],
        items.length,
        JSON.stringify(items.slice(0, 20)),
      );
    }
    for (const key of [extname(path), "all"]) {
      rows.set(key, [...(rows.get(key) ?? []), { counts, ms: [own[index].ms, theirs[index].ms] }]);
    }
  }
  printTable(`Against ${rival}: the share of its output that we keep / of ours that it keeps`, [
    ["format", "files", ...MEASURES, "median ms", "total ms"],
    ...[...rows]
      .sort(([a], [b]) => a.localeCompare(b))
      .map(([key, files]) => {
        const sum = (/** @type {(file: object) => number} */ of) =>
          files.reduce((total, file) => total + of(file), 0);
        const shares = MEASURES.map((_, at) =>
          [0, 2].map((side) => {
            const [all, lost] = [side, side + 1].map((place) =>
              sum(({ counts }) => counts[at][place]),
            );
            return all === 0 ? "-" : `${(100 * (1 - lost / all)).toFixed(1)}% of ${all}`;
          }),
        );
        const medians = [0, 1].map((side) => quantile(files.map(({ ms }) => ms[side])).toFixed(1));
        const totals = [0, 1].map((side) => sum(({ ms }) => ms[side]).toFixed(0));
        return [key, files.length, ...[...shares, medians, totals].map((pair) => pair.join(" / "))];
      }),
  ]);
}

const paths = positionals.flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .sort()
    .map((name) => join(folder, name)),
);
const documents = paths.filter((path) => DOCUMENTS.includes(extname(path)));
const feeds = paths.filter((path) => extname(path) === ".xml");
if (documents.length > 0) {
  const own = await convertAll(documents, ours);
  if (values.anydoc) compare(documents, own, "anydoc", await anydoc(documents));
  if (values.python) compare(documents, own, "markitdown", inPython("markitdown", documents));
}
if (feeds.length > 0 && values.python) {
  compare(feeds, await convertAll(feeds, ours), "feedparser", inPython("feedparser", feeds));
}
