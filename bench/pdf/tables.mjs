// Scores tables as ICDAR 2013 does: by the pairs that each filled cell makes with the next filled
// cell to its right and below. Cells are compared by their ASCII letters and digits.

import { sharedWords } from "../score.mjs";
import { readingsOf } from "./table-sets.mjs";

/** @typedef {import("./table-sets.mjs").Cell} Cell */
/** @typedef {{ precision: number, recall: number }} TableScore */

/** @type {(line: string, row: number) => Cell[]} */
const cellsOfRow = (line, row) =>
  line
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell, column) => {
      const text = cell.replace(/<\/?(br|sup|sub)>|\]\((https?|mailto):[^)]*\)|&#?\w+;/g, " ");
      return { text, row, column, rows: 1, columns: 1 };
    });

/** @type {(markdown: string) => Cell[][]} */
function tablesOf(markdown) {
  return (markdown.match(/(?:^\|.*\|$\n?)+/gm) ?? []).map((table) =>
    table.trim().split("\n").toSpliced(1, 1).flatMap(cellsOfRow),
  );
}

/** @type {(table: Cell[]) => string[]} */
function pairsOf(table) {
  const cells = table
    .map((cell) => ({
      ...cell,
      key: cell.text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[^a-z0-9]/g, ""),
    }))
    .filter(({ key }) => key);
  const pairsAlong = (/** @type {string} */ line, /** @type {string} */ place) => {
    const sorted = cells.toSorted((a, b) => a[place] - b[place]);
    return cells.flatMap((cell) => {
      const lines = Array.from({ length: cell[`${line}s`] }, (_, step) => cell[line] + step);
      const nextIn = (/** @type {number} */ index) =>
        sorted.find(
          (other) =>
            other[place] > cell[place] &&
            other[line] <= index &&
            index < other[line] + other[`${line}s`],
        );
      return [...new Set(lines.map(nextIn))]
        .filter(Boolean)
        .map((next) => `${line} ${cell.key} ${next.key}`);
    });
  };
  return [...pairsAlong("row", "column"), ...pairsAlong("column", "row")];
}

/**
 * @param {string} file A PDF, with its truth beside it.
 * @param {string} markdown
 * @returns {TableScore} The score against the reading that fits best.
 */
export function scoreTables(file, markdown) {
  const found = tablesOf(markdown).flatMap(pairsOf);
  const scores = readingsOf(file.replace(/\.pdf$/, "")).map((tables) => {
    const wanted = tables.flatMap(pairsOf);
    const shared = sharedWords(wanted, found);
    return { precision: shared / found.length || 0, recall: shared / wanted.length };
  });
  return scores.toSorted((a, b) => b.precision + b.recall - a.precision - a.recall)[0];
}
