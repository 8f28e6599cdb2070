import { mean, printTable, quantile } from "./figures.mjs";

/** @typedef {import("./score.mjs").Score & { ms?: number, error?: string, isFlagged?: boolean }} Result */
/** @typedef {{ id: string, type: string, url: string, hasReference: boolean, results: Record<string, Result> }} Row */

const WORST_PAGES = 15;

/** @type {(hits: boolean[]) => string} */
const exact = (hits) =>
  hits.length ? `${(100 * mean(hits.map(Number))).toFixed(1)}% of ${hits.length}` : "-";

/**
 * @param {Row[]} rows
 * @param {string} ours
 * @returns {void}
 */
export function report(rows, ours) {
  const tools = Object.keys(rows[0].results);
  const types = ["all", ...[...new Set(rows.map((row) => row.type))].sort()];
  /** @type {(tool: string, type?: string) => Result[]} */
  const resultsOf = (tool, type = "all") =>
    rows.filter((row) => type === "all" || row.type === type).map((row) => row.results[tool]);
  /** @type {(title: string, cell: (results: Result[]) => string) => void} */
  const byType = (title, cell) =>
    printTable(title, [
      ["type", "pages", ...tools],
      ...types.map((type) => [
        type,
        resultsOf(ours, type).length,
        ...tools.map((tool) => cell(resultsOf(tool, type))),
      ]),
    ]);

  byType("F1", (results) => mean(results.map(({ f1 }) => f1)).toFixed(3));
  console.log(`${ours} was trained on these pages. "held-out" is the fair figure: each page read`);
  console.log("by a model that never saw its site. `npm run train -- DIR` makes that column.");
  byType("Code blocks exact", (results) => exact(results.flatMap(({ code }) => code)));
  byType("Tables exact", (results) => exact(results.flatMap(({ tables }) => tables)));

  const timed = tools.filter((tool) => rows[0].results[tool].ms !== undefined);
  printTable(`Speed and size (a ratio is the tool's time over ${ours}'s, on one page)`, [
    ["tool", "median ms", "95th ms", "median ratio", "median bytes", "failures"],
    ...timed.map((tool) => {
      const times = resultsOf(tool).map(({ ms }) => ms);
      return [
        tool,
        quantile(times).toFixed(2),
        quantile(times, 0.95).toFixed(2),
        quantile(rows.map(({ results }) => results[tool].ms / results[ours].ms)).toFixed(2),
        quantile(resultsOf(tool).map(({ bytes }) => bytes)),
        resultsOf(tool).filter(({ error }) => error).length,
      ];
    }),
  ]);

  const withContent = rows.filter(({ hasReference }) => hasReference);
  const flagged = withContent.filter(({ results }) => results[ours].isFlagged).map(({ id }) => id);
  console.log(
    `\nSaid not to be read: ${flagged.length} of ${withContent.length} pages with content`,
  );
  if (flagged.length > 0) console.log(flagged.join(" "));

  const judged = tools.includes("held-out") ? "held-out" : ours;
  const worst = rows.toSorted((a, b) => a.results[judged].f1 - b.results[judged].f1);
  printTable(
    `Worst pages (${judged})`,
    worst
      .filter(({ hasReference }) => hasReference)
      .slice(0, WORST_PAGES)
      .map(({ id, type, url, results }) => [id, results[judged].f1.toFixed(3), type, url]),
  );
  for (const part of ["code", "tables"]) {
    const missed = rows.filter(({ results }) => results[judged][part].includes(false));
    console.log(`Pages with inexact ${part}: ${missed.map(({ id }) => id).join(" ") || "none"}`);
  }
}
