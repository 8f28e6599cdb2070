// Asks questions of built documentation sites, in each of the ways that an agent arrives at one.
// See docs/benchmarks.md.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { encode } from "gpt-tokenizer";
import { mean, printTable } from "../figures.mjs";
import { hasAnswer, withoutTargets } from "../needles.mjs";
import { pathIn, respond } from "./hosting.mjs";

/**
 * @typedef {object} Question
 * @property {string} site
 * @property {string} question
 * @property {string[]} variants
 * @property {string[]} pages The paths that have an answer. The first has the needle.
 * @property {string} needle
 * @property {{ needle: string }[]} [also]
 */

/**
 * @typedef {object} Trial One question, with what a mode needs to ask it.
 * @property {import("./hosting.mjs").Site} site
 * @property {Question} question
 * @property {number} number The question's place in its list, which varies what is asked.
 * @property {string[]} otherPages Pages of the site that answer other questions and not this one.
 * @property {(url: string) => boolean} exists
 * @property {(args: object) => Promise<string>} webfetch
 * @property {(args: object, urls: string[]) => Promise<string>} websearch The engine lists `urls`.
 */

/** @typedef {(trial: Trial) => Promise<{ isRight: boolean, result: string } | undefined>} Mode */

const ENGINE = "https://search.example";
const INVENTED_NAMES = ["flushQuotaOnIdle", "max_drift_window", "--strict-harbour"];
const MAX_ABSENT_BYTES = 2000;
const SEARCH_RESULTS = 5;

/** @type {(start: "page" | "front" | "deep", hasVariants: boolean) => Mode} */
const asking =
  (start, hasVariants) =>
  async ({ site, question, webfetch }) => {
    const result = await webfetch({
      url: site.base + { page: question.pages[0], front: "", deep: site.deep }[start],
      scope: start === "page" ? "page" : "site",
      query: question.question,
      query_variants: hasVariants ? question.variants : [],
    });
    return { isRight: hasAnswer(result, question), result };
  };

/**
 * Asks for an invented name beside a word that the page has. A notice must say that it is absent.
 * @type {Mode}
 */
async function absent({ site, question, number, webfetch }) {
  const name = INVENTED_NAMES[number % INVENTED_NAMES.length];
  const [word, bare] = [
    question.needle.match(/[a-z]{5,}/i)?.[0] ?? "option",
    name.replace("--", ""),
  ];
  const query = number % 2 === 0 ? `what does ${name} do with ${word}` : `${word}.${bare}`;
  const result = await webfetch({ url: site.base + question.pages[0], query });
  const isSaid = new RegExp(`^\\[webfetch: .*${bare}.* not `, "m").test(result);
  return { isRight: isSaid && Buffer.byteLength(result) < MAX_ABSENT_BYTES, result };
}

/**
 * Asks for the page under a wrong parent, without its parent, under an invented folder, or as a
 * guessed `.md` file. The first other page that the error names must be the right one.
 * @type {Mode}
 */
async function wrongUrl({ site, question, number, exists, webfetch }) {
  const [, folder, parent, name, ending] = /^(.*?)([^/]*\/)?([^/]*?)(\.html|\/)?$/
    .exec(question.pages[0])
    .map((part) => part ?? "");
  const mistakes = [
    `howto/${name}${ending}`,
    `${name}${ending}`,
    `${parent}topics/${name}${ending}`,
    `manual/${name}.md`,
  ];
  const url = site.base + folder + mistakes[number % mistakes.length];
  if (url.includes("#") || exists(url)) return undefined;
  const result = await webfetch({ url });
  /** @type {(address: string) => string} */
  const pageOf = (address) => pathIn(site, address).replace(/#.*|(\/index)?\.(html|md)$|\/$/g, "");
  const named = (result.match(/https:[^\s"'<>)\]]*[\w/]/g) ?? [])
    .filter((address) => address.startsWith(site.base) && !/\.(xml|txt|json)$/.test(address))
    .map(pageOf)
    .find((page) => page !== "" && page !== pageOf(url));
  return { isRight: named === pageOf(site.base + question.pages[0]), result };
}

/**
 * The right page is one of five results, at each place in turn, and no snippet has the answer.
 * @type {Mode}
 */
async function search({ site, question, number, otherPages, websearch }) {
  const pages = otherPages
    .slice(0, SEARCH_RESULTS - 1)
    .toSpliced(number % SEARCH_RESULTS, 0, question.pages[0]);
  const args = { query: question.question, query_variants: question.variants, read: true };
  const result = await websearch(
    args,
    pages.map((page) => site.base + page),
  );
  return { isRight: hasAnswer(result, question), result };
}

/** @type {Record<string, Mode>} */
const MODES = {
  page: asking("page", false),
  "page+variants": asking("page", true),
  absent,
  front: asking("front", false),
  "front+variants": asking("front", true),
  "deep+variants": asking("deep", true),
  "wrong-url": wrongUrl,
  search,
};

/**
 * @param {{ packageFolder: string, folder: string, lists: string, modes?: string[] }} settings
 * `folder` has a folder for each site, and `lists` has sites.json and questions.json.
 * @returns {Promise<void>}
 */
export async function askOfSites({ packageFolder, folder, lists, modes = Object.keys(MODES) }) {
  const unknown = modes.find((mode) => !(mode in MODES));
  if (unknown) throw new Error(`${unknown} is none of ${Object.keys(MODES).join(", ")}`);
  const plugin = await import(new URL(`../../${packageFolder}/index.js`, import.meta.url).href);
  const [sites, questions] = ["sites.json", "questions.json"].map((name) =>
    JSON.parse(readFileSync(join(lists, name), "utf8")),
  );
  const web = { requests: 0, results: [] };
  // Every request is answered from the folder of sites, and none is sent.
  globalThis.fetch = async (url) => {
    web.requests += 1;
    const isSearch = String(url).startsWith(ENGINE);
    return isSearch ? Response.json({ results: web.results }) : respond(folder, sites, String(url));
  };
  const options = {
    webfetch: { metadata: "brief", browser: false },
    websearch: { providers: ["searxng"], endpoints: { searxng: ENGINE } },
  };
  /** @type {(create: Function, args: object) => Promise<string>} Each call has an empty cache. */
  const call = (create, args) =>
    create({}, options)
      .execute(args, { ask: async () => {} })
      .then(
        ({ output }) => output,
        ({ message }) => message,
      );
  const tools = {
    exists: (url) => respond(folder, sites, url).status !== 404,
    webfetch: (args) => call(plugin.createWebfetchTool, { ...args, timeout: 120 }),
    websearch(args, urls) {
      web.results = urls.map((url) => ({ url, title: "Documentation", content: "Documentation." }));
      return call(plugin.createWebsearchTool, args);
    },
  };
  const lines = [
    ["mode", "right", "of", "mean bytes", "mean tokens", "most requests", "cite a copy"],
  ];
  for (const mode of modes) {
    const rows = [];
    for (const [number, question] of questions.entries()) {
      const site = sites.find(({ name }) => name === question.site);
      const pages = questions
        .filter((other) => other.site === site.name)
        .map((other) => other.pages[0]);
      const otherPages = [...new Set(pages)].filter((page) => !question.pages.includes(page));
      web.requests = 0;
      const outcome = await MODES[mode]({ site, question, number, otherPages, ...tools });
      if (outcome === undefined) continue;
      const citesCopy = site.copies && new RegExp(site.copies).test(withoutTargets(outcome.result));
      rows.push({ ...outcome, requests: web.requests, citesCopy });
    }
    lines.push([
      mode,
      rows.filter(({ isRight }) => isRight).length,
      rows.length,
      Math.round(mean(rows.map(({ result }) => Buffer.byteLength(result)))),
      Math.round(mean(rows.map(({ result }) => encode(result).length))),
      Math.max(...rows.map(({ requests }) => requests)),
      rows.filter(({ citesCopy }) => citesCopy).length,
    ]);
  }
  printTable("Questions on built documentation sites", lines);
}
