// Hostile archives, Office files, feeds and config files. Each must get a quick answer that names
// the cause.

import { gzipSync } from "node:zlib";
import {
  compound,
  docx,
  odf,
  packed,
  tarHeader,
  xlsx,
  zip,
} from "../../tests/support/archives.mjs";
import { MIB } from "./bodies.mjs";
import { sending } from "./measure.mjs";

/** @typedef {[name: string, make: () => Buffer | string, cause: RegExp, args?: object]} Input */

/** Unpacking the whole budget of 256 MiB takes most of this. */
const MAX_MS = 5000;

/** @type {<T>(count: number, make: (index: number) => T) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @type {(count: number, file: object) => Buffer} */
const zipOf = (count, file) => zip(Object.fromEntries(times(count, (n) => [`${n}.txt`, file])));

/** @type {(bytes: number) => Buffer} */
const lines = (bytes) => Buffer.alloc(bytes, "tide\n");

/** @type {() => Buffer} Gzip files may be joined, which makes 4 GiB cheap to write. */
function tarBomb() {
  const part = gzipSync(lines(16 * MIB));
  return Buffer.concat([gzipSync(tarHeader("a.txt", 4096 * MIB)), ...times(256, () => part)]);
}

/** @type {(kind: string) => Buffer} */
function repeats(kind) {
  const cell = '<t:table-cell t:number-columns-repeated="2000000000"><t:p>x</t:p></t:table-cell>';
  const row = `<t:table-row t:number-rows-repeated="2000000000">${cell}</t:table-row>`;
  return odf(kind, `<t:table t:name="S">${row}</t:table>`);
}

/** @type {(rows: string, rest?: string, strings?: string) => Buffer} */
const sheet = (rows, rest = "", strings = "") =>
  xlsx([['name="S"', `<sheetData>${rows}</sheetData>${rest}`]], { strings });

/** @type {(n: number) => string} The cell on the diagonal, in one of 17,576 columns. */
function diagonal(n) {
  const letters = [676, 26, 1].map((unit) =>
    String.fromCodePoint(65 + (Math.floor(n / unit) % 26)),
  );
  return `<row><c r="${letters.join("")}${n + 1}"><v>1</v></c></row>`;
}

/** @type {() => string} */
function laughs() {
  const entities = times(30, (n) => `<!ENTITY e${n + 1} "&e${n};&e${n};">`).join("");
  return `<!DOCTYPE rss [<!ENTITY e0 "ha">${entities}]><rss><channel><item><title>&e30;</title></item></channel></rss>`;
}

const CUT = /truncated: true/;

/** @type {Input[]} */
const INPUTS = [
  [
    "a zip of 4 GiB, searched",
    () => zipOf(500, packed(lines(8 * MIB))),
    /Not searched/,
    { find: "ebb" },
  ],
  ["a zip member of 200 MiB", () => zipOf(1, packed(lines(200 * MIB))), CUT, { section: "0.txt" }],
  ["a tgz of 4 GiB", tarBomb, /more than the limit of 256 MiB/],
  ["a zip of 60,000 files", () => zipOf(60_000, packed("tide")), /60000 files/],
  [
    "zips 20 deep",
    () => times(20, () => 0).reduce((inner) => zip({ "z.zip": inner }), zipOf(1, packed("x"))),
    /only 3 deep/,
    { section: times(20, () => "z.zip").join("/") },
  ],
  ["a docx of 200 MiB", () => docx("<w:p><w:r><w:t>tide</w:t></w:r></w:p>".repeat(5_600_000)), CUT],
  ["a docx 100,000 deep", () => docx("<w:tbl><w:tr><w:tc>".repeat(100_000)), /Content is missing/],
  ["a damaged docx", () => docx("<w:p/>").subarray(0, 99), /damaged/],
  ["a docx with a password", () => compound("EncryptedPackage"), /needs a password/],
  ["an old .doc", () => compound("WordDocument"), /old Word format/],
  ["an ods of huge repeats", () => repeats("spreadsheet"), CUT],
  ["an odt of huge repeats", () => repeats("text"), CUT],
  ["an xlsx on a diagonal", () => sheet(times(17_000, diagonal).join("")), CUT],
  [
    "an xlsx merged to its end",
    () =>
      sheet(
        "<row><c><v>7</v></c></row>",
        '<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>',
      ),
    /## S\n\n7/,
  ],
  [
    "an xlsx of one long string",
    () =>
      sheet(
        '<row><c t="s"><v>0</v></c></row>'.repeat(200_000),
        "",
        `<si><t>${"tide ".repeat(6000)}</t></si>`,
      ),
    CUT,
  ],
  ["a feed of entities", laughs, /&e30;/],
  [
    "a feed of 200,000 entries",
    () => `<rss><channel>${"<item><title>tide</title></item>".repeat(200_000)}</channel></rss>`,
    /## tide/,
  ],
  [
    "10 MiB of YAML keys",
    () => times(650_000, (n) => `k${n}:\n  a: 1\n`).join(""),
    /Section k9 .*\n+k9:\n  a: 1\n$/,
    { section: "k9" },
  ],
];

/** @type {[string, import("./main.mjs").Case][]} */
export const FORMAT_CASES = INPUTS.map(([name, make, cause, args]) => [
  `format: ${name}`,
  async (run) => {
    const handler = sending(make(), { "content-type": "application/octet-stream" });
    const measures = await run(handler, "once", args);
    return [measures, { "the cause": cause.test(measures.output), "in 5 s": measures.ms < MAX_MS }];
  },
]);
