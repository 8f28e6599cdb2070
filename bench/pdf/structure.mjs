// Compares the headings, code blocks and table rows of our Markdown with those of a manual's HTML.

import MarkdownIt from "markdown-it";
import { parse } from "parse5";

/** @typedef {{ headings: string[], code: string[], rows: string[][] }} Parts */
/** @typedef {{ wanted: number, missed: string[], extra: string[] }} Count */

/** Navigation, indexes and the boxes of notes, which the PDF has in another form or not at all. */
const NOT_CONTENT =
  /\b(sphinxsidebar|related|navheader|navfooter|headerlink|index-\w+|indextable|cartouche|toc)\b/;
const NOTES = /^(Tip|Note|Caution|Warning|Important)$/;

const markdownIt = new MarkdownIt({ html: true });

/** @type {(node: any, name: string) => string} */
const attribute = (node, name) =>
  node.attrs?.find((/** @type {any} */ it) => it.name === name)?.value ?? "";

/** @type {(node: any) => string} */
const textOf = (node) =>
  /headerlink/.test(attribute(node, "class"))
    ? ""
    : (node.value ?? node.childNodes?.map(textOf).join("") ?? "");

/** @type {(pages: string[]) => Parts} */
export function partsOfHtml(pages) {
  /** @type {Parts} */
  const parts = { headings: [], code: [], rows: [] };
  /** @type {(node: any, isLayout: boolean) => void} */
  const visit = (node, isLayout) => {
    const isFurniture = NOT_CONTENT.test(attribute(node, "class"));
    if (isFurniture && node.tagName !== "table") return;
    if (node.tagName === "table") isLayout = isFurniture || NOTES.test(attribute(node, "summary"));
    if (/^h[1-6]$/.test(node.tagName)) parts.headings.push(textOf(node));
    if (node.tagName === "pre") parts.code.push(textOf(node));
    if (node.tagName === "tr" && !isLayout) {
      const cells = node.childNodes.filter((/** @type {any} */ it) => it.tagName).map(textOf);
      if (cells.length > 1 && letters(cells.join("")) && !cells[0].startsWith("Jump to"))
        parts.rows.push(cells);
    }
    for (const child of node.childNodes ?? []) visit(child, isLayout);
  };
  for (const html of pages) visit(parse(html), false);
  return parts;
}

/** @type {(markdown: string) => Parts} */
export const partsOfMarkdown = (markdown) => partsOfHtml([markdownIt.render(markdown)]);

/** @type {(text: string) => string} */
const letters = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The two forms may number their sections differently. */
const headingKey = (/** @type {string} */ text) =>
  letters(text.trim().replace(/^((chapter|appendix)\s+\w+\.?|[A-Z]?[\d.]+)\s+/i, ""));

const rowKey = (/** @type {string[]} */ cells) => cells.map(letters).join("|");

/** They also differ in their quotation marks. */
const codeKey = (/** @type {string} */ text) => text.normalize("NFKC").replace(/[\s'‘’`"“”]/g, "");

/**
 * @param {string[]} wanted
 * @param {string[]} written
 * @returns {Count}
 */
function compareKeys(wanted, written) {
  const [left, known] = [new Map(), new Set(wanted)];
  for (const key of written) left.set(key, (left.get(key) ?? 0) + 1);
  const missed = wanted.filter((key) => !(left.set(key, (left.get(key) ?? 0) - 1).get(key) >= 0));
  const extra = written.filter((key) => !known.has(key));
  return { wanted: wanted.length, missed, extra };
}

/**
 * A block is found if all of it is fenced, in order. A page's end may divide the fence.
 * @param {string[]} wanted
 * @param {string[]} written
 * @returns {Count}
 */
function compareCode(wanted, written) {
  const [ours, theirs] = [written.map(codeKey).join(""), wanted.map(codeKey).join("")];
  const missed = wanted.filter((block) => !ours.includes(codeKey(block)));
  const extra = written.filter((block) => {
    const lines = block.split("\n").map(codeKey).filter(Boolean);
    return 2 * lines.filter((line) => theirs.includes(line)).length < lines.length;
  });
  return { wanted: wanted.length, missed, extra };
}

/** How much further in than the line before each line starts. */
const indents = (/** @type {string} */ block) =>
  block
    .split("\n")
    .filter((line) => codeKey(line))
    .map((line) => ({
      key: codeKey(line),
      depth: line
        .replace(/^ {0,7}\t/, " ".repeat(8))
        .replace(/\t/g, " ".repeat(8))
        .search(/\S/),
    }))
    .flatMap((line, at, all) =>
      at > 0 && line.depth !== all[at - 1]?.depth
        ? [`${line.depth - (all[at - 1]?.depth ?? 0)} ${line.key}`]
        : [],
    );

/**
 * @param {Parts} truth
 * @param {Parts} ours
 * @returns {Record<string, Count>}
 */
export function compare(truth, ours) {
  // HTML gathers the notes that a PDF has at the foot of each page.
  const headings = truth.headings.map(headingKey).filter((key) => !/^(\d*|footnotes)$/.test(key));
  const code = truth.code.filter(codeKey);
  return {
    headings: compareKeys(headings, ours.headings.map(headingKey)),
    code: compareCode(code, ours.code),
    indents: compareKeys(code.flatMap(indents), ours.code.flatMap(indents)),
    rows: compareKeys(truth.rows.map(rowKey), ours.rows.map(rowKey)),
  };
}
