// Asks the questions of questions.json of real manuals. See docs/benchmarks.md.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { encode } from "gpt-tokenizer";
import { mean, printTable } from "./figures.mjs";
import { ourWebfetch, serve } from "./memory-web.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { package: { type: "string", default: "pkg" }, set: { type: "string" } },
});
const questions = JSON.parse(readFileSync(new URL("questions.json", import.meta.url), "utf8"));
const paged = await ourWebfetch(values.package, { isPaged: true });
const unpaged = await ourWebfetch(values.package, { isPaged: false });

/** @type {(markdown: string) => string} */
const wordsOf = (markdown) =>
  ` ${markdown
    .replace(/\]\([^)]*\)/g, " ")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    .join(" ")} `;

const rows = [];
for (const [path, list] of Object.entries(questions)) {
  serve(readFileSync(join(positionals[0], path)));
  const url = `https://manuals.example/${path}`;
  const whole = await unpaged({ url });
  const [wholeWords, wholeTokens] = [wordsOf(whole), encode(whole).length];
  for (const { question, answer, set } of list.filter((it) => it.set === (values.set ?? it.set))) {
    if (!wholeWords.includes(wordsOf(answer))) throw new Error(`${path} lacks: ${answer}`);
    const result = await paged({ url, query: question });
    const isFound = wordsOf(result).includes(wordsOf(answer));
    rows.push({ path, question, set, isFound, tokens: encode(result).length, wholeTokens });
  }
}

/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

printTable("Questions whose answer is on the first page of the result", [
  ["set", "questions", "found", "mean tokens", "of the page's", "at most"],
  ...[...new Set(rows.map(({ set }) => set)), "all"].map((set) => {
    const chosen = rows.filter((row) => set === "all" || row.set === set);
    const shares = chosen.map(({ tokens, wholeTokens }) => tokens / wholeTokens);
    return [
      set,
      chosen.length,
      percent(mean(chosen.map(({ isFound }) => Number(isFound)))),
      Math.round(mean(chosen.map(({ tokens }) => tokens))),
      percent(mean(shares)),
      percent(Math.max(...shares)),
    ];
  }),
]);
const missed = rows.filter(({ isFound, set }) => !isFound && set === "tuning");
printTable(
  "Missed in the tuning set",
  missed.map(({ path, question }) => [path, question]),
);
