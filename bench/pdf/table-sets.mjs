// Reads the true tables of two public sets: ICDAR 2013's, in XML, and pdf-parse-bench's, in LaTeX.

import { existsSync, readFileSync } from "node:fs";

/** @typedef {{ text: string, row: number, column: number, rows: number, columns: number }} Cell */

/**
 * The readings of a file's tables. ICDAR has two for a few files, named with a final a and b.
 * @param {string} stem The PDF's path without its extension.
 * @returns {Cell[][][]}
 */
export function readingsOf(stem) {
  if (existsSync(`${stem}.json`)) {
    const blocks = JSON.parse(readFileSync(`${stem}.json`, "utf8"));
    return [blocks.filter(({ type }) => type === "table").map(({ data }) => cellsOfLatex(data))];
  }
  return [...new Set([stem, stem.replace(/a$/, "b")])].map((name) =>
    readFileSync(`${name}-str.xml`, "utf8").split("<region").slice(1).map(cellsOfRegion),
  );
}

/** @type {(xml: string) => Cell[]} */
function cellsOfRegion(xml) {
  return [...xml.matchAll(/<cell([^>]*)>[^]*?<content>([^]*?)<\/content>/g)].map((match) => {
    const given = Object.fromEntries(
      [...match[1].matchAll(/([\w-]+)=["'](-?\d+)/g)].map(([, name, value]) => [
        name,
        Number(value),
      ]),
    );
    const [row, column] = [given["start-row"], given["start-col"]];
    const text = match[2].replace(/&(#x?)?(\w+);/g, (_, kind, code) =>
      kind ? String.fromCodePoint(parseInt(code, kind === "#x" ? 16 : 10)) : " ",
    );
    return {
      text,
      row,
      column,
      rows: given["end-row"] - row + 1 || 1,
      columns: given["end-col"] - column + 1 || 1,
    };
  });
}

/** A required argument, with braces up to four deep, and any number of optional ones. */
const ARGUMENT = String.raw`\s*\{${[1, 2, 3].reduce((inner) => String.raw`(?:[^{}]|\{${inner}\})*`, "[^{}]*")}\}`;
const OPTIONS = String.raw`(?:\s*\[[^\]]*\])*`;

/** The commands that print nothing, by how many arguments go with them. */
const SILENT = [
  "toprule|midrule|bottomrule|addlinespace|makecell|makebox|shortstack|thead",
  String.raw`cline|cdashline|Xhline|noalign|hhline|[hv]space\*?|[hv]?phantom|arrayrulecolor|(?:row|cell|text)?color|rotatebox|raisebox|scalebox|cite|label|cmidrule${OPTIONS}(?:\([^)]*\))?`,
  "rule|resizebox",
  "specialrule",
].map(
  (names, count) => new RegExp(String.raw`\\(?:${names})${OPTIONS}${ARGUMENT.repeat(count)}`, "g"),
);

const BEGIN = new RegExp(
  String.raw`\\begin\{(?:tabular\*\}${ARGUMENT}|(?:tabular|array)\})${OPTIONS}${ARGUMENT}`,
  "g",
);
const MULTICOLUMN = new RegExp(String.raw`\\multicolumn\s*\{?\s*(\d+)\s*\}?${ARGUMENT}`, "g");
const MULTIROW = new RegExp(
  String.raw`\\multirow${OPTIONS}\s*\{(-?[\d.]+)\}${OPTIONS}(?:${ARGUMENT}|\s*\*)${OPTIONS}`,
  "g",
);
const TOKEN = /\\\\(?:\[[^\]]*(?:pt|ex|em|mm|cm)\])?|\\[a-zA-Z]+|\\.|[^]/g;

/**
 * The source of each cell of the outermost table.
 * @param {string} latex
 * @returns {string[][]}
 */
function sourcesOf(latex) {
  const grouped = latex
    .replace(/(?<!\\)%.*/g, "")
    .replace(BEGIN, "{")
    .replace(/\\end\{(tabular\*?|array)\}/g, "}");
  const printed = SILENT.reduce((text, command) => text.replace(command, " "), grouped);
  const rows = [[""]];
  let depth = 0;
  for (const [token] of printed.matchAll(TOKEN)) {
    depth += Number(token === "{") - Number(token === "}");
    const [row, endsRow] = [rows.at(-1), /^\\(\\|tabularnewline$)/.test(token)];
    if (depth === 1 && endsRow) rows.push([""]);
    else if (depth === 1 && token === "&") row.push("");
    else row[row.length - 1] += endsRow ? " " : token.replace(/^\\[a-zA-Z]+$/, "$& ");
  }
  return rows;
}

/** @type {(latex: string) => Cell[]} */
function cellsOfLatex(latex) {
  return sourcesOf(latex).flatMap((sources, row) => {
    let next = 0;
    return sources.map((source) => {
      const count = (/** @type {RegExp} */ command) =>
        Math.trunc([...source.matchAll(command)].at(-1)?.[1]) || 1;
      const [columns, down] = [count(MULTICOLUMN), count(MULTIROW)];
      const text = source
        .replace(MULTICOLUMN, "")
        .replace(MULTIROW, "")
        .replace(/\\(log|max|min|exp|ln|cosh?|sinh?)\b|\\[a-zA-Z]+/g, (_, name) => name ?? " ");
      next += columns;
      // A negative count of rows reaches upward.
      return {
        text,
        row: row + Math.min(down + 1, 0),
        column: next - columns,
        rows: Math.abs(down),
        columns,
      };
    });
  });
}
