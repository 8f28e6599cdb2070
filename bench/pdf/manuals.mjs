// Manuals that Debian ships as both PDF and HTML.

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, inflateSync } from "node:zlib";
import { packageRoot } from "../manuals/pages.mjs";

/**
 * A path starts with the name of its package.
 * @typedef {{ name: string, generator: string, set: string, pdf: string, html: string }} Manual
 */

/** @type {Manual[]} */
export const MANUALS = JSON.parse(readFileSync(new URL("manuals.json", import.meta.url), "utf8"));

/**
 * @param {Manual} manual
 * @param {string} folder Packages that it lacks are downloaded.
 * @returns {{ pdf: Buffer, pages: string[] }}
 */
export function filesOf(manual, folder) {
  const [[pdf], pages] = [manual.pdf, manual.html].map((path) => {
    const [name, ...rest] = path.split("/");
    const cwd = packageRoot(name, folder);
    const found = globSync(rest.join("/"), { cwd });
    if (found.length === 0) throw new Error(`${manual.name} has no file like ${path}`);
    return found.toSorted().map((file) => readFileSync(join(cwd, file)));
  });
  return { pdf: manual.pdf.endsWith(".gz") ? gunzipSync(pdf) : pdf, pages: pages.map(String) };
}

/**
 * Appends an update whose catalog has only the pages, and so no bookmarks or tags.
 * @param {Buffer} pdf
 * @returns {Buffer}
 */
export function withoutBookmarks(pdf) {
  const text = pdf.toString("latin1");
  const packed = [...text.matchAll(/\/ObjStm[^]*?stream\r?\n/g)].map((match) =>
    inflateSync(pdf.subarray(match.index + match[0].length)).toString("latin1"),
  );
  const pages = [text, ...packed].join("").match(/\/Pages\s+\d+ 0 R/)?.[0];
  const last = (/** @type {RegExp} */ pattern) => Number([...text.matchAll(pattern)].at(-1)?.[1]);
  const [size, previous] = [last(/\/Size\s+(\d+)/g), last(/startxref\s+(\d+)/g)];
  const catalog = `\n${size} 0 obj\n<</Type/Catalog${pages}>>\nendobj\n`;
  const table = `xref\n${size} 1\n${String(pdf.length + 1).padStart(10, "0")} 00000 n \n`;
  const trailer = `trailer\n<</Size ${size + 1}/Root ${size} 0 R/Prev ${previous}>>\n`;
  return Buffer.concat([
    pdf,
    Buffer.from(`${catalog}${table}${trailer}startxref\n${pdf.length + catalog.length}\n%%EOF\n`),
  ]);
}
