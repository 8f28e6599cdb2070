// Finds the code blocks and tables that a page's Markdown should hold. It shares no code with the
// product, and reads the page with another parser.

import { parse } from "parse5";
import { sharedWords, words } from "./score.mjs";

/** @typedef {{ nodeName: string, value?: string, attrs?: { name: string, value: string }[], childNodes?: Node[] }} Node */

/** A block "stands in" the main content when this share of its words does. */
const MIN_SHARE_IN_CONTENT = 0.9;

const NOT_TEXT = new Set(["script", "style", "svg", "button"]);
const NOT_CODE =
  /(^|\s)(\S*line-?(no|nos|numbers?(-rows)?)|ln|lnt|gutter|lang|language-name)(\s|$)/;

/**
 * @param {Node} node
 * @param {string} name
 * @returns {string | undefined}
 */
const attribute = (node, name) => node.attrs?.find((attr) => attr.name === name)?.value;

/**
 * @param {Node} node
 * @param {string[]} names
 * @returns {Node[]} The outermost descendants with one of the names.
 */
function find(node, ...names) {
  return (node.childNodes ?? []).flatMap((child) =>
    names.includes(child.nodeName) ? [child] : find(child, ...names),
  );
}

/**
 * What a browser shows for a text that Cloudflare took for an e-mail address.
 * @param {string} hex
 * @returns {string}
 */
function unprotected(hex) {
  const [key, ...bytes] = Buffer.from(hex, "hex");
  return Buffer.from(bytes.map((byte) => byte ^ key)).toString();
}

/**
 * @param {Node} pre
 * @returns {string}
 */
function codeOf(pre) {
  let code = "";
  const isFramed =
    pre.childNodes.some((child) => child.nodeName === "code") &&
    !pre.childNodes.some((child) => child.value?.trim());
  /** @type {(node: Node) => void} */
  const visit = (node) => {
    const isLabel = node.nodeName !== "code" && NOT_CODE.test(attribute(node, "class") ?? "");
    const isControl = node.nodeName === "a" && isFramed && pre.childNodes.includes(node);
    if (NOT_TEXT.has(node.nodeName) || isLabel || isControl) return;
    const address = attribute(node, "data-cfemail");
    if (address) {
      code += unprotected(address);
      return;
    }
    code += node.nodeName === "br" ? "\n" : (node.value ?? "");
    node.childNodes?.forEach(visit);
    if (node.nodeName === "div" && !code.endsWith("\n")) code += "\n";
  };
  pre.childNodes?.forEach(visit);
  // Line numbers with no telling class: every line starts with its own.
  const lines = code.trimEnd().split("\n");
  const isNumbered = lines.every((line, index) => line.startsWith(String(index + 1)));
  if (!isNumbered || /^1\W? /.test(code)) return code;
  return lines.map((line, index) => line.slice(String(index + 1).length)).join("\n");
}

/**
 * @param {Node} node
 * @returns {string}
 */
function textOf(node) {
  if (NOT_TEXT.has(node.nodeName) && node.nodeName !== "button") return "";
  const text = node.value ?? (node.childNodes ?? []).map(textOf).join("");
  return ["br", "p", "div", "li", "td", "th"].includes(node.nodeName) ? ` ${text} ` : text;
}

/** @type {(cell: Node) => boolean} */
const spans = (cell) => ["colspan", "rowspan"].some((name) => Number(attribute(cell, name)) > 1);

/**
 * @param {Node} table
 * @returns {string[][] | undefined} Nothing for a table that the measure leaves out.
 */
function cellsOf(table) {
  const rows = find(table, "tr").map((row) => find(row, "td", "th"));
  const hasHeader =
    rows.length > 1 && rows[0].length > 0 && rows[0].every((cell) => cell.nodeName === "th");
  if (!hasHeader || rows.flat().some(spans) || find(table, "table", "pre").length) return undefined;
  return rows.filter((row) => row.length).map((row) => row.map(textOf));
}

/**
 * @param {import("./corpus.mjs").Page} page
 * @returns {import("./score.mjs").Parts}
 */
export function referenceOf(page) {
  const document = parse(page.html);
  const content = words(page.mainContent);
  /** @type {(text: string) => boolean} */
  const standsInContent = (text) => {
    const own = words(text);
    return own.length > 0 && sharedWords(own, content) >= MIN_SHARE_IN_CONTENT * own.length;
  };
  /** @type {(node: Node) => Node[]} */
  const tablesIn = (node) => find(node, "table").flatMap((table) => [table, ...tablesIn(table)]);
  return {
    text: page.mainContent,
    code: find(document, "pre")
      .map(codeOf)
      .filter((code) => code.trim().includes("\n") && /\p{L}/u.test(code) && standsInContent(code)),
    tables: tablesIn(document)
      .map(cellsOf)
      .filter((cells) => cells !== undefined)
      .filter((cells) => standsInContent(cells.flat().join(" "))),
  };
}
