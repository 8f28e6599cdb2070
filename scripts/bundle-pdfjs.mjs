// Bundles the parts of pdf.js that open a file and decode its fonts.
//
// Bun cannot limit a worker's heap, so the bundle meters itself: each turn of a loop and each bulk
// allocation counts down to a check of memory. See js/pdf/memory.ts.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "acorn";
import { buildSync } from "esbuild";

const EXPORTS = `BaseStream BrotliStream Cmd DecodeStream Dict EOF EvaluatorPreprocessor
  FlateStream IdentityToUnicodeMap
  Lexer LocalPdfManager Name NullStream Parser PartialEvaluator PasswordException Ref Stream SymbolSetEncoding
  XRefParseException ZapfDingbatsEncoding getDingbatsGlyphsUnicode getGlyphsUnicode
  getInheritableProperty getMetrics normalizeUnicode setVerbosityLevel stringToPDFString`;

const METER = `
var $steps = 0, $check = () => 1 << 16;
export function setMemoryCheck(check) { $check = check; $steps = 0; }
function $sized(source, unit) {
  if (source?.getByte) return source; // A stream's length may throw.
  const bytes = (typeof source === "number" ? source : source?.length ?? source?.size) * unit;
  if (bytes > 0 && ($steps -= bytes > 1 << 30 ? 1 << 30 : bytes >> 6) < 0) $steps = $check(bytes);
  return source;
}
`;

/** Bytes for each element that these constructors allocate. */
const UNITS = new Map(
  [
    ...["ArrayBuffer", "Int8Array", "Uint8Array", "Uint8ClampedArray"].map((name) => [name, 1]),
    ...["Int16Array", "Uint16Array"].map((name) => [name, 2]),
    ...["Int32Array", "Uint32Array", "Float32Array"].map((name) => [name, 4]),
    ...["Array", "Float64Array"].map((name) => [name, 8]),
    ...["Map", "Set"].map((name) => [name, 32]),
  ].map(([name, unit]) => [String(name), Number(unit)]),
);

/** These allocate in proportion to their argument, and those in proportion to their result. */
const GROWING_METHODS = new Set(["from", "padEnd", "padStart", "repeat"]);
const COPYING_METHODS = new Set(["concat", "filter", "join", "map", "slice", "split"]);

/**
 * Writes `pdfjs.mjs` and `cmaps/` into `output`.
 * @param {string} folder The package `pdfjs-dist`.
 * @param {string} output
 * @returns {void}
 */
export function bundlePdfJs(folder, output) {
  const whole = readFileSync(join(folder, "build/pdf.worker.mjs"), "utf8");
  // The rest is the protocol between pdf.js's own threads.
  const end = placeOf(whole, "class WorkerTask {");
  // The runtime's own Brotli decoder is used, since it takes a limit.
  const brotli = placeOf(whole, ";// ./external/brotli/decode.js");
  const afterBrotli = placeOf(whole, ";// ./src/core/brotli_stream.js");
  const cache = placeOf(whole, "  #cacheMap = new Map();\n  #entries");
  const source = [
    whole.slice(0, brotli),
    whole.slice(afterBrotli, cache),
    "clearCache() { this.#cacheMap.clear(); }",
    whole.slice(cache, end),
  ].join("");
  const { outputFiles } = buildSync({
    stdin: { contents: `${metered(source)}${METER}export { ${EXPORTS.split(/\s+/)} };` },
    bundle: true,
    format: "esm",
    platform: "node",
    minify: true,
    write: false,
    logLevel: "error",
    banner: { js: "// Changed from Mozilla's pdf.js. See NOTICE.md." },
  });
  writeFileSync(join(output, "pdfjs.mjs"), outputFiles[0]?.contents ?? "");
  cpSync(join(folder, "cmaps"), join(output, "cmaps"), { recursive: true });
}

/** @type {(source: string, text: string) => number} */
function placeOf(source, text) {
  if (!source.includes(text)) throw new Error(`pdf.js has changed, and lacks: ${text}`);
  return source.indexOf(text);
}

/** @type {(source: string) => string} */
function metered(source) {
  /** @type {[number, string][]} */
  const insertions = [];
  /** @type {(node: any, isInChain: boolean) => void} */
  const visit = (node, isInChain) => {
    const [inner, before, after] = wrapping(node, isInChain) ?? [];
    if (inner) insertions.push([inner.start, before ?? ""]);
    for (const child of Object.values(node).flat()) {
      if (typeof child?.type === "string")
        visit(child, isInChain || node.type === "ChainExpression");
    }
    if (inner) insertions.push([inner.end, after ?? ""]);
  };
  visit(parse(source, { ecmaVersion: "latest", sourceType: "module" }), false);
  insertions.sort((a, b) => a[0] - b[0]);
  const pieces = insertions.map(
    ([at, text], index) => text + source.slice(at, insertions[index + 1]?.[0]),
  );
  return source.slice(0, insertions[0]?.[0]) + pieces.join("");
}

/**
 * The part of a node to put code around, and that code.
 * @param {any} node
 * @param {boolean} isInChain A call around a link of `a?.b().c` would change its meaning.
 * @returns {[{ start: number, end: number }, string, string] | undefined}
 */
function wrapping(node, isInChain) {
  if (/^(For|ForIn|ForOf|While|DoWhile)Statement$/.test(node.type)) {
    return [node.body, "{if(--$steps<0)$steps=$check(0);", "}"];
  }
  const [first, ...others] = node.arguments ?? [];
  const hasPlainArgument = first && first.type !== "SpreadElement";
  if (node.type === "NewExpression" && UNITS.has(node.callee.name)) {
    const isSized = hasPlainArgument && others.length === 0;
    return isSized ? [first, "$sized(", `,${UNITS.get(node.callee.name)})`] : undefined;
  }
  const method = node.type === "CallExpression" ? node.callee.property?.name : undefined;
  if (GROWING_METHODS.has(method) && hasPlainArgument) return [first, "$sized(", ",8)"];
  if (COPYING_METHODS.has(method) && !isInChain) return [node, "$sized(", ",1)"];
  return undefined;
}
