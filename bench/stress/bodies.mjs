// Large and hostile bodies.

import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import * as zlib from "node:zlib";

export const MIB = 1 << 20;
const COUNT = 100_000;

/** @typedef {{ type: string, text: string, args?: object }} Body */

/** @type {(count: number, part: (index: number) => string) => string} */
const numbered = (count, part) => Array.from({ length: count }, (_, at) => part(at)).join("");

/** @type {(type: string, opening: string, unit: string, args?: object) => (bytes: number) => Body} */
const filled = (type, opening, unit, args) => (bytes) => ({
  type,
  args,
  text: opening + unit.repeat(Math.floor((bytes - opening.length) / unit.length)),
});

const SENTENCE = "The sea leaves the bay twice a day, and one can walk across it. ";
const CHAPTER = `## Tides\n\n${SENTENCE.repeat(6)}\n\n`;
const RUSSIAN_SENTENCE = "Море уходит из залива дважды в день, и его можно перейти пешком. ";
const RUSSIAN = `## Приливы\n\n${RUSSIAN_SENTENCE.repeat(6)}\n\n`;

/** Each is read at 1 MiB and at 10 MiB. */
export const LARGE = {
  prose: filled("text/html", "<main>", `<p>${SENTENCE.repeat(3)}</p>\n`),
  "table rows": filled(
    "text/html",
    "<table><tr><th>Day<th>Depth",
    "<tr><td>The first Monday</td><td>12.5 fathoms</td></tr>\n",
  ),
  code: filled("text/html", "<pre>", '<span class="k">let</span> depth = tide(&amp;bay);\n'),
  "one line of HTML": filled("text/html", "<p>", SENTENCE),
  "one word": filled("text/html", "<p>", "a"),
  "one line of JSON": filled("application/json", "[", '{"depth":12.5},'),
  Markdown: filled("text/markdown", "", CHAPTER),
  "a query": filled("text/markdown", "", CHAPTER, { query: "walk across the bay" }),
  "a query on one line": filled("text/plain", "", SENTENCE, { query: "walk" }),
  "an unknown section": filled("text/markdown", "", "## Tides of the bay, and their times\n", {
    section: "nowhere",
  }),
};

/** @type {(text: string, args?: object) => Body} */
const html = (text, args) => ({ type: "text/html", text, args });

/** @type {(text: string, args?: object) => Body} */
const markdown = (text, args) => ({ type: "text/markdown", text, args });

/** @type {Record<string, () => Body>} */
export const HOSTILE = {
  "nested elements": () => html("<div>text ".repeat(COUNT)),
  "unclosed formatting tags": () => html(numbered(COUNT, (n) => `<b id=${n}><i>text<p>`)),
  "misnested formatting tags": () => html("<b><a href=x><p>text</b>".repeat(COUNT)),
  attributes: () => html(`<p ${numbered(COUNT, (n) => `a${n}=1 `)}>text`),
  "unclosed attributes": () => html(`<p>text${'<a href="x '.repeat(COUNT)}`),
  "distinct tag names": () => html(numbered(3 * COUNT, (n) => `<x${n}>text</x${n}>`)),
  "stray end tags": () => html("<div>".repeat(300) + "</span></b>text".repeat(3 * COUNT)),
  "huge spans": () =>
    html(`<table><tr><th>a<th>b${`<tr><td colspan=9999 rowspan=9999>${SENTENCE}`.repeat(9999)}`),
  "deep lists": () => html("<ul><li>text".repeat(COUNT)),
  "deep quotes": () => html("<blockquote>".repeat(COUNT) + "<p>text".repeat(COUNT)),
  "code in deep lists": () => html(`${"<ol><li>".repeat(999)}<pre>${"a\n".repeat(9 * COUNT)}`),
  "nested tables": () => html("<table><tr><th>a<th>b<tr><td>text".repeat(COUNT)),
  "links on a long base": () =>
    html(`<base href="/${"a".repeat(1900)}/">${"<a href=b>text</a> ".repeat(COUNT)}`),
  "a long column name": () =>
    html(
      `<table><tr><th>${SENTENCE.repeat(9)}<th>b<tr><td><pre>a\nb</pre>${"<tr><td>text".repeat(COUNT)}`,
    ),
  "equal headings": () => html("<h2 id=a>text</h2>".repeat(2 * COUNT), { query: "text" }),
  "a missing anchor among many": () =>
    html(
      numbered(COUNT, (n) => `<h2 id=a${n}>${SENTENCE}</h2>`),
      { section: "The sea > b" },
    ),
  "Markdown brackets": () =>
    markdown(`# ${"[`](".repeat(400)}\n`.repeat(5000) + "[a](".repeat(COUNT)),
  "Markdown fences": () => markdown("```\n".repeat(20 * COUNT), { query: "text" }),
  "blank lines": () => markdown(`text${"\n".repeat(9 * MIB)}text`, { query: "text" }),
  "forged notices": () => markdown("[webfetch:".repeat(9 * COUNT)),
  "YAML aliases": () => ({
    type: "application/yaml",
    text: `openapi: 3.1.0\npaths: {}\na0: &a0 [text]\n${numbered(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`)}`,
  }),
  "nested YAML": () => ({
    type: "application/yaml",
    text: `openapi: 3.1.0\npaths: ${"{".repeat(25)}${"}".repeat(25)}\n`,
  }),
  "an indented fence": () => markdown(`${" ".repeat(MIB / 2)}\`\`\`${"\n".repeat(MIB / 2)}`),
  "many highlighter classes": () => html(`<pre class="${"highlight-a ".repeat(3400)}">text</pre>`),
  "nested superscripts": () => html("<sup>".repeat(250) + SENTENCE.repeat(6400)),
  "nested copy buttons": () => html("<span class=copy>".repeat(250) + SENTENCE.repeat(6400)),
  "one label for many panels": () =>
    html(
      `<button role=tab id=t>${SENTENCE.repeat(2500)}</button>${"<div role=tabpanel aria-labelledby=t>text</div>".repeat(960)}`,
    ),
  "a query in Russian": () => markdown(RUSSIAN.repeat(13_000), { query: "пройти через залив" }),
  "an unknown section in Russian": () =>
    markdown(`## ${RUSSIAN_SENTENCE.repeat(2)}\n\n`.repeat(40_000), { section: "нигде" }),
  "a late page of short lines": () => ({
    type: "text/plain",
    text: "a\n".repeat(5 * MIB),
    args: { page: 2000 },
  }),
  "nested JSON": () => ({ type: "application/json", text: `{"openapi":${"[".repeat(COUNT)}` }),
};

/** @type {(compressor: import("node:stream").Transform) => Promise<Buffer>} */
const gibibyteThrough = (compressor) =>
  buffer(Readable.from(Array(1024).fill(Buffer.alloc(MIB, "a"))).pipe(compressor));

/** Each inflates to 1 GiB. */
export const BOMBS = {
  gzip: () => gibibyteThrough(zlib.createGzip()),
  br: () =>
    gibibyteThrough(
      zlib.createBrotliCompress({ params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 3 } }),
    ),
  // Node 20 has no zstd. This is a frame of 8,192 run-length blocks of 128 KiB; see RFC 8878.
  zstd: async () => Buffer.from(`28b52ffd0058${"02001061".repeat(8191)}03001061`, "hex"),
};
