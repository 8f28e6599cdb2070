// Cases in which each input is within its limits, and only their sum could hurt the host.

import { gzipSync } from "node:zlib";
import { pdfOf, streamOf } from "../../tests/support/pdf.mjs";
import { LARGE, MIB } from "./bodies.mjs";
import { ordinaryPage, sending } from "./measure.mjs";

/** @typedef {import("./main.mjs").Case} Case */

const SIZE = 9.9 * MIB;
const HTML = { "content-type": "text/html", etag: '"1"' };
const TEXT = { "content-type": "text/plain", etag: '"1"' };

/** @type {() => Buffer} */
const largeText = () => Buffer.from(LARGE.Markdown(SIZE).text);

/** @type {() => Buffer} */
const largeTable = () => Buffer.from(LARGE["table rows"](SIZE).text);

/** @type {() => Buffer} */
const largePdf = () =>
  pdfOf([[["The sea leaves the bay twice a day.", 50, 100]]], {
    objects: { 1000: streamOf("x".repeat(30 * MIB)) },
  });

/** @type {(count: number, makeBody: () => Buffer, headers: object) => Case} */
const atOnce = (count, makeBody, headers) => async (run) => {
  const measures = await run(sending(makeBody(), headers), "atOnce", { count });
  return [measures, { "each whole": measures.wholeCount === count }];
};

/** @type {Case} */
async function beside(run) {
  const measures = await run(sending(largeTable(), HTML), "beside", { timeout: 120 });
  const isWhole = measures.output.includes("truncated: false");
  return [measures, { whole: isWhole, "the small page in 500 ms": measures.besideMs < 500 }];
}

/** @type {Case} */
async function siteOfLargePages(run) {
  const links = Array.from({ length: 20 }, (_, n) => `<p><a href="/?${n}">The bay ${n}</a>`);
  const [front, page] = [
    sending(`<h1>Bay</h1>${links.join("")}`, HTML),
    sending(largeText(), TEXT),
  ];
  const handler = (request, response) => (request.url === "/" ? front : page)(request, response);
  const measures = await run(handler, "once", { scope: "site", query: "bay", timeout: 120 });
  return [measures, { "an answer": measures.output.includes("twice a day") }];
}

/** @type {Case} */
async function manyTools(run) {
  const measures = await run(sending(largeText(), TEXT), "manyTools", { count: 6 });
  return [measures, { "each whole": measures.wholeCount === 18 }];
}

/** @type {[string, Case][]} */
export const CONCURRENT_CASES = [
  ["100 calls at once", async (run) => [await run(ordinaryPage, "together"), {}]],
  ["16 texts of 10 MiB at once", atOnce(16, largeText, TEXT)],
  [
    "16 gzip files of them at once",
    atOnce(16, () => gzipSync(largeText()), { "content-type": "application/gzip" }),
  ],
  ["6 tables of 10 MiB at once", atOnce(6, largeTable, HTML)],
  ["100 pages of 1 MiB at once", atOnce(100, () => Buffer.from(LARGE.prose(MIB).text), HTML)],
  ["8 PDFs of 30 MiB at once", atOnce(8, largePdf, { "content-type": "application/pdf" })],
  ["a small page beside large ones", beside],
  ["a site of 10 MiB pages", siteOfLargePages],
  ["6 tools with full caches", manyTools],
];
