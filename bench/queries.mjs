// Asks questions of real manuals and sites, on a page and on a whole site. See docs/benchmarks.md.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { encode } from "gpt-tokenizer";
import { mean, printTable, quantile } from "./figures.mjs";
import { ourWebfetch } from "./memory-web.mjs";
import { hasAnswer, wordsOf } from "./needles.mjs";
import { askOfSites } from "./sites/main.mjs";

const DELAY_MS = 100;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    package: { type: "string", default: "pkg" },
    set: { type: "string" },
    questions: { type: "string" },
    sites: { type: "string" },
    modes: { type: "string" },
    scope: { type: "string" },
    cold: { type: "string", default: "24" },
  },
});
const paged = await ourWebfetch(values.package, { isPaged: true });
const web = { delayMs: 0, requests: 0 };

/** @type {(path: string, port?: number) => string} */
const urlOf = (path, port = 8000) => `http://127.0.0.1:${port}/${path}`;

// Every request is answered from the folder of manuals, and none is sent.
globalThis.fetch = async (url, { headers }) => {
  web.requests += 1;
  if (web.delayMs > 0) await sleep(web.delayMs);
  const path = decodeURIComponent(new URL(url).pathname).replace(/\/$/, "/index.html");
  const file = join(positionals[0], path);
  if (!existsSync(file) || !statSync(file).isFile()) return new Response("", { status: 404 });
  if (new Headers(headers).has("if-none-match")) return new Response(null, { status: 304 });
  const type = file.endsWith(".html") ? "text/html" : "text/plain";
  return new Response(readFileSync(file), { headers: { "content-type": type, etag: '"1"' } });
};

/** @type {(share: number) => string} */
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * The project's own questions, each on one page.
 * @returns {Promise<void>}
 */
async function askOfPages() {
  const questions = JSON.parse(readFileSync(new URL("questions.json", import.meta.url), "utf8"));
  const unpaged = await ourWebfetch(values.package, { isPaged: false });
  const rows = [];
  for (const [path, list] of Object.entries(questions)) {
    const url = urlOf(path);
    const whole = await unpaged({ url });
    const [wholeWords, wholeTokens] = [wordsOf(whole), encode(whole).length];
    for (const { question, answer, set } of list.filter(
      (it) => it.set === (values.set ?? it.set),
    )) {
      if (!wholeWords.includes(wordsOf(answer))) throw new Error(`${path} lacks: ${answer}`);
      const result = await paged({ url, query: question });
      const isFound = hasAnswer(result, { needle: answer });
      rows.push({ path, question, set, isFound, tokens: encode(result).length, wholeTokens });
    }
  }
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
}

/**
 * @typedef {object} Question
 * @property {string} site
 * @property {string} page
 * @property {string} question
 * @property {string[]} rewordings
 * @property {string} needle
 * @property {{ needle: string }[]} [also]
 */

/** @type {(question: Question, scope: string, rewordings: number, port?: number) => object} */
const callFor = ({ site, page, question, rewordings }, scope, count, port) => ({
  url: urlOf(`${site}/${scope === "page" ? page : "index.html"}`, port),
  scope,
  query: question,
  query_variants: rewordings.slice(0, count),
});

/**
 * @param {Question[]} questions
 * @returns {Promise<void>}
 */
async function askWithRewordings(questions) {
  const sites = [...new Set(questions.map(({ site }) => site))];
  const lines = [["scope", "rewordings", `of ${questions.length}`, ...sites, "mean tokens"]];
  for (const [scope, count] of [
    ["page", 0],
    ["page", 2],
    ["site", 0],
    ["site", 1],
    ["site", 2],
  ]) {
    if (scope !== (values.scope ?? scope)) continue;
    const [found, tokens] = [[], []];
    for (const question of questions) {
      const result = await paged(callFor(question, scope, count));
      if (hasAnswer(result, question)) found.push(question.site);
      tokens.push(encode(result).length);
    }
    const bySite = sites.map((site) => found.filter((it) => it === site).length);
    lines.push([scope, count, found.length, ...bySite, Math.round(mean(tokens))]);
  }
  printTable("Questions whose answer is on the first page of the result", lines);
}

/**
 * Each question goes to a port of its own, so nothing of it is in the cache.
 * @param {Question[]} questions
 * @param {number} count
 * @returns {Promise<void>}
 */
async function timeColdQueries(questions, count) {
  const [times, stalls, requests] = [[], [], []];
  let [last, longest] = [performance.now(), 0];
  const ticker = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 1);
  for (let turn = 0; turn < count; turn++) {
    const question = questions[Math.floor((turn * questions.length) / count)];
    Object.assign(web, { delayMs: DELAY_MS, requests: 0 });
    const start = performance.now();
    [last, longest] = [start, 0];
    await paged(callFor(question, "site", 2, 8001 + turn));
    times.push(performance.now() - start);
    stalls.push(Math.max(longest, performance.now() - last));
    requests.push(web.requests);
  }
  clearInterval(ticker);
  web.delayMs = 0;
  const figures = { ms: times, "longest stall, ms": stalls, requests };
  printTable(`${count} cold site queries, with ${DELAY_MS} ms of delay on each request`, [
    ["", "median", "most"],
    ...Object.entries(figures).map(([name, all]) => [
      name,
      Math.round(quantile(all)),
      Math.round(quantile(all, 1)),
    ]),
  ]);
}

if (values.sites !== undefined) {
  const [folder, modes] = [positionals[0], values.modes?.split(",")];
  await askOfSites({ packageFolder: values.package, folder, lists: values.sites, modes });
} else if (values.questions === undefined) {
  await askOfPages();
} else {
  const questions = JSON.parse(readFileSync(values.questions, "utf8"));
  if (values.scope !== "page") await timeColdQueries(questions, Number(values.cold));
  await askWithRewordings(questions);
}
