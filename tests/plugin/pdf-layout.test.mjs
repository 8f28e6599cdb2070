import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { draw, pageId, pdfOf, streamOf } from "../support/pdf.mjs";
import { reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const BOLD = "Helvetica-Bold";
const PROSE = [
  "The sea leaves the bay twice a day, and for three hours one",
  "can walk across it to the island on the far side of the river.",
];
const PARAGRAPH = PROSE.join(" ");
const prose = (top) => PROSE.map((line, at) => [line, 50, top + 12 * at]);

const read = (pages, options, args) =>
  withServer(reply(pdfOf(pages, options), "application/pdf"), (url) => webfetch({ url, ...args }));

/** The text of a file of one page. */
const textOf = async (items, options, args) =>
  (await read([items], options, args)).body.replace("[Page 1]", "").trim();

const REGISTERS = [
  ["Register", "Purpose", "Read", "Write"],
  ["LEVEL", "Last water level", "0x08", ""],
  ["KEY", "Unlock code", "", "0x0C"],
  ["MODE", "Ebb | flood", "0x10", "0x14"],
];
const REGISTERS_IN_MARKDOWN = `| Register | Purpose | Read | Write |
| --- | --- | --- | --- |
| LEVEL | Last water level | 0x08 | |
| KEY | Unlock code | | 0x0C |
| MODE | Ebb \\| flood | 0x10 | 0x14 |`;
const cells = (make) =>
  REGISTERS.flatMap((row, r) => row.map((text, c) => make(text, 50 + 120 * c, 200 + 18 * r, r, c)));
const cellText = (text, left, top, row) => draw(text, left, top, row === 0 ? BOLD : undefined);

test("a table, ruled or aligned, keeps its empty cells in place", async () => {
  const rules = cells((_, left, top) => `${left - 4} ${795 - top} 120 18 re S`);
  for (const drawn of [rules, []]) {
    const items = [...prose(150), ...drawn, ...cells(cellText), ...prose(320)];
    assert.equal(await textOf(items), [PARAGRAPH, REGISTERS_IN_MARKDOWN, PARAGRAPH].join("\n\n"));
    assert.match(await textOf(items, {}, { format: "text" }), /^KEY\tUnlock code\t\t0x0C$/m);
  }
});

test("a cell of several lines stays one cell", async () => {
  const items = [
    "46 540 300 75 re S 46 595 m 346 595 l 46 560 m 346 560 l 146 540 m 146 615 l S",
    ["Pin", 50, 199],
    ["Use", 150, 199],
    ["EN", 50, 219],
    ["Starts the gauge when it", 150, 219],
    ["is held high", 150, 231],
    ["GND", 50, 254],
    ["Ground", 150, 254],
  ];
  assert.match(await textOf(items), /\| EN \| Starts the gauge when it is held high \|\n\| GND /);
});

test("cells that make no clear columns keep their alignment in a fence", async () => {
  const items = [
    ["Spring tides of the year", 50, 200],
    ["Neap tides of the year", 250, 200],
    ["Mean", 450, 200],
    ["4.1", 50, 214],
    ["4.4", 120, 214],
    ["2.0", 250, 214],
    ["2.2", 320, 214],
    ["3", 450, 214],
    ["A", 50, 228],
    ["5", 85, 228],
    ["B", 140, 228],
    ["C", 285, 228],
    ["D", 340, 228],
    ["7", 400, 228],
  ];
  const text = await textOf(items);
  assert.doesNotMatch(text, /4\.1 4\.4|2\.0 2\.2|A 5/);
  assert.match(text, /^```\nSpring tides of the year {2,}Neap/);
});

test("without bookmarks, headings come from size, weight and numbers", async () => {
  const items = [
    ["1 Tides", 50, 100, BOLD, 18],
    ...prose(130),
    ["1.1 Springs", 50, 180, BOLD],
    ...prose(200),
    ["Table 1: Heights", 50, 250, BOLD],
    ...prose(270),
    ["2 Safety", 50, 330, BOLD, 18],
    ["Leave the sands an hour before the flood.", 50, 360],
  ];
  const headings = (await textOf(items)).match(/^#.*/gm);
  assert.deepEqual(headings, ["# 1 Tides", "## 1.1 Springs", "# 2 Safety"]);
  const section = await textOf(items, {}, { section: "Safety" });
  assert.ok(section.includes("Leave the sands") && !section.includes("The sea"), section);
  assertInOrder(await textOf(items, {}, { outline: true }), "1 Tides", "1.1 Springs", "2 Safety");
});

test("the tags of a tagged file give its headings, cells and order", async () => {
  const parts = [
    ["Tides", 50, 100],
    ["Read first.", 300, 130],
    ["Read second.", 50, 120],
  ];
  parts.push(["Day", 50, 200], ["Height", 89, 200], ["Monday", 50, 212], ["4.1", 89, 212]);
  const items = parts.map((part, id) => `/P<</MCID ${id}>>BDC ${draw(...part)} EMC`);
  const tag = (role, ...kids) => `<</S/${role}/Pg ${pageId(0)} 0 R/K[${kids.join(" ")}]>>`;
  const rows = [tag("TR", tag("TH", 3), tag("TH", 4)), tag("TR", tag("TD", 5), tag("TD", 6))];
  const tree = [tag("Chapter", 0), tag("P", 1), tag("P", 2), tag("Table", ...rows)];
  const catalog = `/StructTreeRoot<</RoleMap<</Chapter/H2>>/K[${tree.join("")}]>>`;
  assert.equal(
    await textOf(items, { catalog }),
    "## Tides\n\nRead first.\n\nRead second.\n\n| Day | Height |\n| --- | --- |\n| Monday | 4.1 |",
  );
});

test("code is fenced with its indentation, in a font that only its widths show as fixed", async () => {
  const widths = `/FirstChar 32/LastChar 126/Widths[${"525 ".repeat(95)}]`;
  const descriptor = "/FontDescriptor<</FontName/ABCDEF+F7/Flags 32>>";
  const fonts = `/F7<</Subtype/Type1/BaseFont/ABCDEF+F7${widths}${descriptor}>>`;
  const code = [
    ["while (is_low) {", 50, 150],
    ["# walk", 71, 162],
    ["}", 50, 174],
  ];
  const items = [...prose(100), ...code.map((line) => [...line, "F7"])];
  const expected = `${PARAGRAPH}\n\n\`\`\`\nwhile (is_low) {\n    # walk\n}\n\`\`\``;
  assert.equal(await textOf(items, { fonts }), expected);
});

test("no line of prose becomes Markdown by accident", async () => {
  const lines = {
    "# of tides a day": "\\# of tides a day",
    "> 4 metres is a spring": "\\> 4 metres is a spring",
    "-----": "\\-----",
    "~~~ waves": "\\~\\~\\~ waves",
    "a*b*c and <b>": "a\\*b*c and \\<b>",
    "[tides](here)": "[tides\\](here)",
    "[Page 9]": "\\[Page 9]",
  };
  const items = Object.keys(lines).map((line, at) => [line, 50, 150 + 30 * at]);
  assert.deepEqual((await textOf(items)).split("\n\n"), Object.values(lines));
});

test("columns are read in order, however they are drawn", async () => {
  const columns = [
    [
      "The sea leaves the bay twice a day, and",
      "for three hours one can walk across it to",
      "the island on the far side of the river, but",
      "only with a guide who knows the sands.",
    ],
    [
      "When the flood returns it comes in faster",
      "than a horse can run, and it fills the deep",
      "channels behind the walker well before it",
      "covers the banks on which he stands.",
    ],
  ];
  const [left, right] = columns.map((lines, c) =>
    lines.map((line, r) => [line, 50 + 230 * c, 150 + 12 * r]),
  );
  const byRows = left.flatMap((line, r) => [line, right[r]]);
  for (const items of [[...left, ...right], [...right, ...left], byRows]) {
    assert.equal(await textOf(items), columns.map((lines) => lines.join(" ")).join("\n\n"));
  }
});

test("a right-to-left line is in reading order, with its numbers unturned", async () => {
  const ranges = "2 beginbfrange <20> <39> <0020> <61> <7B> <05D0> endbfrange";
  const map = `begincmap 1 begincodespacerange <00> <FF> endcodespacerange ${ranges} endcmap`;
  const fonts = "/Hebrew<</Subtype/Type1/BaseFont/Helvetica/ToUnicode 1000 0 R>>";
  const code = (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x5d0 + 0x61);
  const drawn = (word) => (/\d/.test(word) ? word : [...word].toReversed().map(code).join(""));
  const words = ["הים", "עולה", "12", "פעמים"];
  const items = words
    .toReversed()
    .map((word, at) => [drawn(word), [300, 332, 348, 373][at], 150, "Hebrew"]);
  assert.equal(await textOf(items, { fonts, objects: { 1000: streamOf(map) } }), words.join(" "));
});

test("running heads and feet go, and lines that only repeat in the text stay", async () => {
  const page = (n) => [
    ["Tide manual, revision C", 50, 30],
    ...prose(200),
    [`Page ${n} of 4`, 50, 770],
  ];
  const { body } = await read([1, 2, 3, 4].map(page));
  assert.equal(body.trim(), [1, 2, 3, 4].map((n) => `[Page ${n}]\n\n${PARAGRAPH}`).join("\n\n"));
});

test("scripts are marked, and an accent joins its letter", async () => {
  const script = (text, rise) => `/Helvetica 7 Tf ${rise} Ts (${text}) Tj /Helvetica 10 Tf 0 Ts`;
  const items = [
    `BT /Helvetica 10 Tf 50 650 Td (It holds 10) Tj ${script(6, 4)} ( tons of H) Tj ${script(2, -2)} (O.) Tj ET`,
    "BT /Helvetica 10 Tf 50 600 Td [(La mar) -111 (\\302) 444 (ee monte.)] TJ ET",
  ];
  const expected = "It holds 10<sup>6</sup> tons of H<sub>2</sub>O.\n\nLa marée monte.";
  assert.equal(await textOf(items), expected);
  assert.match(await textOf(items, {}, { format: "text" }), /10\^6 tons/);
});

test("a compound keeps its hyphen at the end of a line, and a split word loses it", async () => {
  const lines = [
    "The sand-bank lies in the middle of the bay, where a well-",
    "known path crosses it. At the flood one must leave the sand-",
    "bank at once, since the water comes back to it with surpris-",
    "ing speed.",
  ];
  const text = await textOf(lines.map((line, at) => [line, 50, 150 + 12 * at]));
  assertInOrder(text, "a well-known path", "leave the sand-bank at", "surprising speed");
});

test("links and filled values stay, but no password or script", async () => {
  const link = (area, url) => `<</Subtype/Link/Rect[${area}]/A<</S/URI/URI(${url})>>>>`;
  const field = (top, entries) =>
    `<</Subtype/Widget/Rect[110 ${796 - top} 250 ${810 - top}]${entries}>>`;
  const annotations = [
    link("108 647 130 660", "https://bay.example/tides"),
    link("50 647 66 660", "javascript:walk"),
    field(200, "/FT/Tx/V(Morecambe)"),
    field(230, "/FT/Btn/AS/Yes"),
    field(260, "/FT/Tx/Ff 8192/V(hunter2)"),
  ];
  const items = [
    ["Get the table here", 50, 150],
    ["Harbour:", 50, 200],
    ["Has a pier:", 50, 230],
  ];
  const text = await textOf(items, { page: `/Annots[${annotations.join("")}]` });
  assertInOrder(
    text,
    "Get the table [here](https://bay.example/tides)",
    "Harbour:",
    "Morecambe",
    "Has a pier:",
    "☑",
  );
  assert.doesNotMatch(text, /hunter2|javascript/);
});

const compositeFont = (encoding, ordering) =>
  `/Wide<</Subtype/Type0/BaseFont/Wide/Encoding/${encoding}/DescendantFonts[<</Subtype/CIDFontType0/BaseFont/Wide/CIDSystemInfo<</Registry(Adobe)/Ordering(${ordering})/Supplement 2>>/FontDescriptor<</FontName/Wide/Flags 6>>>>]>>`;
const showCodes = (hex) => `BT /Wide 10 Tf 50 600 Td <${hex}> Tj ET`;

test("a font that relies on a predefined character map is read", async () => {
  for (const [encoding, ordering, hex, expected] of [
    ["90ms-RKSJ-H", "Japan1", "8a4382cc92aa", "海の潮"],
    ["GBK-EUC-H", "GB1", "baa3b3b1", "海潮"],
    ["UniKS-UCS2-H", "Korea1", "bc14b2e4", "바다"],
  ]) {
    const fonts = compositeFont(encoding, ordering);
    assert.equal(await textOf([showCodes(hex)], { fonts }), expected);
  }
});

test("text that cannot be decoded is marked and reported", async () => {
  const options = { fonts: compositeFont("Identity-H", "Identity") };
  const unknown = showCodes("002400250026");
  const text = await textOf([...prose(100), unknown], options);
  assert.match(text, /\[webfetch: [^\n]*On page 1, .*no character map/);
  assert.ok(text.includes(`${PARAGRAPH}\n\n\ufffd`) && !text.includes("$%&"), text);
  assert.match(await textOf([unknown], options), /No text was read.*cannot be decoded/s);
});

test("a symbol font with an empty map gives the right sign, or says that it cannot", async () => {
  const map = "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange endcmap";
  const font = (width) =>
    `/Sign<</Subtype/Type0/BaseFont/SymbolMT/Encoding/Identity-H/ToUnicode 1000 0 R/DescendantFonts[<</Subtype/CIDFontType2/BaseFont/SymbolMT/W[58[${width}]]/FontDescriptor<</FontName/SymbolMT/Flags 4>>>>]>>`;
  const items = ["BT /Helvetica 10 Tf 50 600 Td (47 k) Tj /Sign 10 Tf <003A> Tj ET"];
  const withWidth = (width) =>
    textOf(items, { fonts: font(width), objects: { 1000: streamOf(map) } });
  assert.equal(await withWidth(768), "47 k\u03a9");
  assert.match(await withWidth(500), /no character map[^]*47 k\ufffd/);
});

test("text that an annotation strikes out is marked", async () => {
  const strike =
    "<</Subtype/StrikeOut/Rect[74 648 92 658]/QuadPoints[76 658 90 658 76 648 90 648]>>";
  const text = await textOf([["Keep ten two days", 50, 150]], { page: `/Annots[${strike}]` });
  assert.equal(text, "Keep ~~ten~~ two days");
});
