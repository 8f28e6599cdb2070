// Scores Markdown as a CommonMark parser with GFM tables reads it.

import MarkdownIt from "markdown-it";

/** @typedef {{ text: string, code: string[], tables: string[][][] }} Parts */
/** @typedef {{ f1: number, code: boolean[], tables: boolean[], bytes: number }} Score */

const parser = new MarkdownIt({ html: true, maxNesting: 100 });

/**
 * @param {string} text
 * @returns {string[]}
 */
export const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];

/**
 * The overlap of two multisets.
 * @param {string[]} some
 * @param {string[]} others
 * @returns {number}
 */
export function sharedWords(some, others) {
  const left = new Map();
  for (const word of some) left.set(word, (left.get(word) ?? 0) + 1);
  return others.filter((word) => left.get(word) > 0 && left.set(word, left.get(word) - 1)).length;
}

/**
 * @param {string[]} found
 * @param {string[]} wanted
 * @returns {number}
 */
export function f1(found, wanted) {
  const total = found.length + wanted.length;
  return total ? (2 * sharedWords(found, wanted)) / total : 1;
}

/**
 * @param {{ type: string, content: string }} token
 * @returns {string}
 */
function inlineText({ type, content }) {
  if (type === "text" || type === "code_inline") return content;
  return type.endsWith("break") || (type === "html_inline" && content.startsWith("<br")) ? " " : "";
}

/**
 * @param {string} markdown
 * @returns {Parts}
 */
export function partsOf(markdown) {
  /** @type {Parts} */
  const parts = { text: "", code: [], tables: [] };
  let inTable = false;
  for (const token of parser.parse(markdown, {})) {
    if (token.type === "table_open") parts.tables.push([]);
    if (token.type === "tr_open") parts.tables.at(-1).push([]);
    if (token.type.startsWith("table_")) inTable = token.type === "table_open";
    if (token.type === "fence" || token.type === "code_block") parts.code.push(token.content);
    let text = token.children?.map(inlineText).join("") ?? token.content;
    if (token.type === "html_block") text = text.replace(/<[^>]*>/g, " ");
    if (inTable && token.type === "inline") parts.tables.at(-1).at(-1).push(text);
    parts.text += `${text}\n`;
  }
  return parts;
}

/**
 * Trailing space and blank lines at the ends do not count, and a no-break space is a space. Nor do
 * C1 control characters, which are in pages that the corpus saved double-encoded.
 * @param {string} code
 * @returns {string}
 */
export const codeKey = (code) =>
  code
    .replace(/[\u0080-\u009f]/g, "")
    .replaceAll("\u00a0", " ")
    .replace(/[^\S\n]+$/gm, "")
    .replace(/^\n+|\n+$/g, "");

/**
 * Cells are the same when their words are. Empty cells at a row's end do not count.
 * @param {string[][]} rows
 * @returns {string}
 */
export const tableKey = (rows) =>
  rows
    .map((row) =>
      row
        .map((cell) => words(cell).join(" "))
        .join("|")
        .replace(/\|+$/, ""),
    )
    .join("\n");

/**
 * @param {string} markdown
 * @param {Parts} reference
 * @returns {Score}
 */
export function score(markdown, reference) {
  const parts = partsOf(markdown);
  const [code, tables] = [new Set(parts.code.map(codeKey)), new Set(parts.tables.map(tableKey))];
  return {
    f1: f1(words(parts.text), words(reference.text)),
    code: reference.code.map((block) => code.has(codeKey(block))),
    tables: reference.tables.map((table) => tables.has(tableKey(table))),
    bytes: Buffer.byteLength(markdown),
  };
}
