// What a manual's page holds, and how much of it an output keeps. It shares no code with the product.

import domino from "@mixmark-io/domino";
import { partsOf, words } from "../score.mjs";

/**
 * The pieces of a page's content, and all text of its content element.
 * @typedef {{ pieces: string[], surroundings: string }} Content
 */
/** @typedef {{ blocks: number, lost: string[], words: number, foreign: number }} Outcome */

const NOT_CONTENT =
  "script, style, noscript, template, button, select, svg, math, nav, [hidden], .headerlink";
const CUTS = new Set(
  `address article aside blockquote br caption center dd details div dl dt fieldset figcaption figure
  footer form h1 h2 h3 h4 h5 h6 header hr img legend li main nav ol p pre section summary sup table
  td th tr ul`.split(/\s+/),
);
const MIN_BLOCK_LETTERS = 4;

/** @type {(text: string) => string} */
const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/**
 * @param {Element} element
 * @param {Set<Node>} skipped
 * @returns {string[]}
 */
function cut(element, skipped) {
  const pieces = [""];
  /** @type {(node: Node) => void} */
  const visit = (node) => {
    if (skipped.has(node)) return;
    const isCut = CUTS.has(node.nodeName.toLowerCase());
    if (isCut) pieces.push("");
    if (node.nodeType === node.TEXT_NODE) pieces[pieces.length - 1] += node.nodeValue;
    for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    if (isCut) pieces.push("");
  };
  visit(element);
  return pieces.filter((piece) => piece.trim());
}

/**
 * @param {string} html
 * @param {import("./pages.mjs").Site} site
 * @returns {Content | undefined} Nothing if the page has no content element.
 */
export function contentOf(html, site) {
  const element = domino.createDocument(html).querySelector(site.content);
  if (!element) return undefined;
  const all = (/** @type {string} */ selector) => Array.from(element.querySelectorAll(selector));
  const skipped = new Set([
    ...all([NOT_CONTENT, site.furniture].filter(Boolean).join(", ")),
    ...all("[style]").filter((it) => /display\s*:\s*none/i.test(it.getAttribute("style"))),
  ]);
  return { pieces: cut(element, skipped), surroundings: cut(element, new Set()).join("\n") };
}

/**
 * @param {string} text
 * @param {string} part
 * @param {number} limit
 * @returns {number}
 */
function occurrences(text, part, limit) {
  let count = 0;
  for (let at = 0; count < limit && (at = text.indexOf(part, at)) >= 0; at += part.length) count++;
  return count;
}

/**
 * @param {string} markdown
 * @param {Content} content
 * @returns {Outcome}
 */
export function measure(markdown, content) {
  // Debian points links at local files, which markdown-it would read as text.
  const { text } = partsOf(markdown.replaceAll("](file:", "](https:"));
  const output = letters(text);
  const blocks = content.pieces.map(letters).filter((block) => block.length >= MIN_BLOCK_LETTERS);
  const lost = [...Map.groupBy(blocks, (block) => block)].flatMap(([block, copies]) =>
    copies.slice(occurrences(output, block, copies.length)),
  );
  const [found, known] = [words(text), new Set(words(content.surroundings))];
  const foreign = found.filter((word) => !known.has(word)).length;
  return { blocks: blocks.length, lost, words: found.length, foreign };
}
