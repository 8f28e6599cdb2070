// Searches for work or output that grows faster than its input. Each construct is nested or
// repeated at two sizes, in a process of its own, with `fetch` answering from memory.

import { readdirSync, readFileSync } from "node:fs";
import { ourWebfetch, serve } from "../memory-web.mjs";

const { folder, seed, trials } = JSON.parse(process.argv[2]);

/** Linear growth is 10 times, and quadratic 100. */
const MAX_TIME_GROWTH = 30;
const MAX_OUTPUT_GROWTH = 20;

/** A run shorter than this is mostly noise. */
const FLOOR_MS = 3;
const RETRIES = 3;

let state = seed;
/** @type {<T>(items: T[]) => T} */
const pick = (items) => {
  state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
  return items[Math.floor((state / 2 ** 32) * items.length)];
};

/** @typedef {[open: string, close: string]} Construct */

/**
 * Every element of the test pages, which show each kind of markup that has a rule of its own.
 * @returns {Construct[]}
 */
function htmlConstructs() {
  const pages = new URL("../../tests/pages/", import.meta.url);
  const files = readdirSync(pages).filter((file) => file.endsWith(".html"));
  const html = files.sort().map((file) => readFileSync(new URL(file, pages), "utf8"));
  const tags = new Map([...html.join("").matchAll(/<([a-z][\w-]*)[^<>]*>/g)].map(([...it]) => it));
  return [...tags].map(([open, name]) => [open, `</${name}>`]);
}

/** @type {(pairs: string) => Construct[]} */
const constructs = (pairs) => pairs.split("¦").map((pair) => pair.split("…"));

const MARKDOWN = constructs(
  "> …¦- …\n¦ …```\n¦```\n…¦[…](a)¦[a](…)¦*…*¦`…`¦# …\n¦|…|\n|-|\n¦<a …>¦\n…\n===¦[a]: …\n¦<!--…-->",
);
const YAML = constructs("{…}¦[…]¦{a: …}¦? …¦- …¦[&a …,*a]¦\n a: …¦'…'");
const JSON_PARTS = constructs('[…]¦{"a":…}¦[0,…]¦{"$ref":"#/paths","a":…}');
const SOURCE = constructs('{…}¦(…)¦/*…*/¦"…"¦class A {\n…}\n¦fn a<…>() {}\n¦def a():\n …\n¦`${…}`');

const FORMATS = [
  ...Array.from({ length: 6 }, () => ({
    type: "text/html",
    parts: htmlConstructs(),
    filler: "tide ",
  })),
  { type: "text/markdown", parts: MARKDOWN, filler: "tide " },
  { type: "text/markdown", parts: MARKDOWN, filler: "\n" },
  { type: "application/yaml", parts: YAML, filler: "a", opening: "openapi: 3.1.0\npaths: " },
  { type: "application/json", parts: JSON_PARTS, filler: "1", opening: '{"openapi":"3","paths":' },
  ...["ts", "py"].map((it) => ({
    type: "text/plain",
    parts: SOURCE,
    filler: "a ",
    path: `a.${it}`,
  })),
];

/**
 * All of a shape grows at once, so that a product of two sizes shows.
 * @type {Record<string, (a: Construct, b: Construct, filler: string, size: number) => string>}
 */
const SHAPES = {
  repeated: ([a, endA], [b, endB], filler, size) =>
    (a + b + filler + endB + endA).repeat(200 * size),
  unclosed: ([a], [b], filler, size) => (a + b + filler).repeat(200 * size),
  nested: ([a, endA], [b, endB], filler, size) =>
    (a + b).repeat(12 * size) + filler.repeat(8000 * size) + (endB + endA).repeat(12 * size),
  "nested around many": ([a, endA], [b, endB], filler, size) =>
    a.repeat(24 * size) + (b + filler + endB).repeat(300 * size) + endA.repeat(24 * size),
  "one long, then many": ([a, endA], [b, endB], filler, size) =>
    a + filler.repeat(2000 * size) + endA + (b + filler + endB).repeat(200 * size),
  "long attributes": ([a, endA], [b, endB], filler, size) =>
    a.replace(/="([^"]*)"/g, (_, value) => `="${`${value} `.repeat(300 * size)}"`) +
    (b + filler + endB).repeat(100 * size) +
    endA,
};

const ARGUMENTS = [
  {},
  {},
  { format: "html" },
  { query: "tide" },
  { section: "b" },
  { outline: true },
];

const webfetch = await ourWebfetch(folder, { isPaged: false });

/** @typedef {{ ms: number, bytes: number, inputBytes: number }} Cost */

/** @type {(text: string, format: object, args: object) => Promise<Cost>} */
async function cost(text, { type, path = "" }, args) {
  serve(Buffer.from(text), type);
  const [url, start] = [`https://growth.example/${path}`, performance.now()];
  const output = await webfetch({
    url,
    refresh: true,
    render: "never",
    timeout: 10,
    ...args,
  }).catch(String);
  return { ms: performance.now() - start, bytes: output.length, inputBytes: text.length };
}

/** @returns {Promise<string | undefined>} What was found, if anything. */
async function trial() {
  const [format, shape, args] = [pick(FORMATS), pick(Object.keys(SHAPES)), pick(ARGUMENTS)];
  const [a, b] = [pick(format.parts), pick(format.parts)];
  const texts = [1, 10].map(
    (size) => (format.opening ?? "") + SHAPES[shape](a, b, format.filler, size),
  );
  let [smallMs, largeMs] = [Infinity, Infinity];
  for (let tries = 1; ; tries++) {
    const [small, large] = [await cost(texts[0], format, args), await cost(texts[1], format, args)];
    [smallMs, largeMs] = [Math.min(smallMs, small.ms), Math.min(largeMs, large.ms)];
    const isSlow = largeMs > MAX_TIME_GROWTH * Math.max(smallMs, FLOOR_MS);
    const isLong = large.bytes > MAX_OUTPUT_GROWTH * Math.max(small.bytes, small.inputBytes, 1000);
    if (!isSlow && !isLong) return undefined;
    if (isLong || tries === RETRIES) {
      const what = JSON.stringify([format.type, shape, a[0], b[0], args]);
      return `${what}: ${smallMs.toFixed(0)} to ${largeMs.toFixed(0)} ms, ${small.bytes} to ${large.bytes} bytes`;
    }
  }
}

for (let count = 0; count < trials; count++) {
  const finding = await trial();
  if (finding) console.log(finding);
}
