import assert from "node:assert/strict";
import { test } from "node:test";
import { compound, docx, odf, packed, relationships, xlsx, zip } from "../support/archives.mjs";
import { assertInOrder } from "../support/assert.mjs";
import { reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

/** The type is wrong on purpose, since a format is known by its bytes. */
const read = (file, args) =>
  withServer(reply(file, "text/html"), (url) => webfetch({ url: `${url}/get`, ...args }));

const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (content, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
const styled = (text, id) => paragraph(run(text), `<w:pStyle w:val="${id}"/>`);
const item = (text, list, level = 0) =>
  paragraph(run(text), `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);

test("Word's headings and code are known by the styles that theirs are based on", async () => {
  const styles = `<w:style w:styleId="b1"><w:name w:val="heading 2"/></w:style>
    <w:style w:styleId="own"><w:name w:val="Kapitel"/><w:basedOn w:val="b1"/></w:style>
    <w:style w:styleId="pre"><w:name w:val="Beispiel"/><w:rPr><w:rFonts w:ascii="Consolas"/></w:rPr></w:style>`;
  const mono = '<w:rFonts w:ascii="Courier New"/>';
  const body = [
    styled("Tides", "own"),
    paragraph(
      `${run("Call ")}${run("ebb", mono)}${run("()", mono)}${run(" at UTF")}<w:r><w:noBreakHyphen/></w:r>${run("8")}`,
    ),
    styled("if low:", "pre"),
    paragraph(""),
    styled("    walk()", "pre"),
  ];
  const { front, body: text } = await read(docx(body.join(""), { styles }));
  assert.equal(front.source_kind, "docx");
  assert.equal(text, "## Tides\n\nCall `ebb()` at UTF-8\n\n```\nif low:\n\n    walk()\n```");
});

test("Word's list numbers continue past other text, and restart where a list says so", async () => {
  const level = (index, format, pattern) =>
    `<w:lvl w:ilvl="${index}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${pattern}"/></w:lvl>`;
  const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${level(1, "lowerLetter", "%1(%2)")}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
    <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>`;
  const pause = paragraph(run("Wait."));
  const body = [item("one", 1), pause, item("two", 1), item("sub", 1, 1), pause, item("anew", 2)];
  const { body: text } = await read(docx(body.join(""), { numbering }));
  assert.equal(text, "1. one\n\nWait.\n\n2. two\n   - 2(a) sub\n\nWait.\n\n1. anew");
});

test("Word's notes, links, equations, merged cells and accepted changes are kept", async () => {
  const cell = (text, properties = "") =>
    `<w:tc><w:tcPr>${properties}</w:tcPr>${text && paragraph(run(text))}</w:tc>`;
  const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
  const body = [
    styled("One", "Heading1"),
    paragraph(
      `<w:del>${run("never ")}</w:del><w:ins>${run("Always ")}</w:ins><w:hyperlink r:id="link">${run("wade")}</w:hyperlink><w:r><w:footnoteReference w:id="2"/></w:r>`,
    ),
    paragraph(
      `<m:oMath><m:f><m:num>${math("a")}</m:num><m:den>${math("2")}</m:den></m:f></m:oMath>`,
    ),
    styled("Two", "Heading1"),
    `<w:tbl><w:tr>${cell("Pin")}${cell("Use")}</w:tr>`,
    `<w:tr>${cell("A1", '<w:vMerge w:val="restart"/>')}${cell("in")}</w:tr>`,
    `<w:tr>${cell("", "<w:vMerge/>")}${cell("out")}</w:tr>`,
    `<w:tr><w:trPr><w:del/></w:trPr>${cell("B2")}${cell("gone")}</w:tr></w:tbl>`,
  ];
  const footnotes = `<w:footnote w:id="2">${paragraph(run("1 hour at most."))}</w:footnote>`;
  const file = docx(body.join(""), { footnotes }, { link: ["hyperlink", "https://example.com/a"] });
  const { body: text } = await read(file);
  assertInOrder(
    text,
    "Always [wade](https://example.com/a)[^1]",
    "\\frac{a}{2}",
    "[^1]: 1 hour at most.",
    "# Two",
  );
  assert.ok(text.endsWith("| Pin | Use |\n| --- | --- |\n| A1 | in |\n| A1 | out |"), text);
  assert.doesNotMatch(text, /never/);
});

const word = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;

test("a sheet shows its values as they are displayed, and says if it is hidden", async () => {
  const styles = `<numFmts><numFmt numFmtId="164" formatCode="d mmm yyyy"/></numFmts>
    <cellXfs><xf/><xf numFmtId="10"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>`;
  const values =
    '<c><v>4E-7</v></c><c s="1"><v>0.256</v></c><c s="2"><v>45356</v></c><c s="3"><v>45356</v></c><c><f>A2+1</f><v>0.30000000000000004</v></c>';
  const sheets = [
    [
      'name="Pins"',
      `<sheetData><row>${[..."abcde"].map(word).join("")}</row><row>${values}</row></sheetData>`,
    ],
    ['name="Costs" state="hidden"', '<sheetData><row><c t="s"><v>0</v></c></row></sheetData>'],
  ];
  const { body } = await read(xlsx(sheets, { styles, strings: "<si><t>low</t></si>" }));
  assertInOrder(
    body,
    "## Pins",
    "| 0.0000004 | 25.60% | 5 Mar 2024 | 2024-03-05 | 0.3 |",
    "## Costs (hidden)\n\nlow",
  );
});

test("every page of a long sheet has its header, which is below the sheet's title", async () => {
  const rows = Array.from(
    { length: 3000 },
    (_, n) => `<row>${word(`P${n}`)}<c><v>${n}</v></c></row>`,
  );
  const data = `<sheetData><row>${word("All pins")}</row><row>${word("Pin")}${word("Volts")}</row>${rows.join("")}</sheetData>`;
  const { body } = await read(xlsx([['name="Pins"', data]]), { page: 2 });
  assert.match(body, /^\| Pin \| Volts \|\n\| --- \| --- \|\n\| P\d+ \|/m);
});

test("slides come in the presentation's order, with their notes", async () => {
  const shape = (type, text) =>
    `<p:sp><p:nvSpPr><p:nvPr><p:ph type="${type}"/></p:nvPr></p:nvSpPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const file = zip({
    "ppt/presentation.xml":
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="b"/><p:sldId id="8" r:id="a"/></p:sldIdLst></p:presentation>',
    "ppt/_rels/presentation.xml.rels": relationships({
      a: ["slide", "1.xml"],
      b: ["slide", "2.xml"],
    }),
    "ppt/1.xml": `<p:sld show="0">${shape("body", "Later")}</p:sld>`,
    "ppt/2.xml": `<p:sld>${shape("body", "Text")}${shape("title", "First")}</p:sld>`,
    "ppt/_rels/2.xml.rels": relationships({ n: ["notesSlide", "/ppt/n.xml"] }),
    "ppt/n.xml": `<p:notes>${shape("body", "Smile")}${shape("sldNum", "1")}</p:notes>`,
  });
  const { body } = await read(file);
  assert.equal(
    body,
    "## Slide 1: First\n\nText\n\nSpeaker notes:\n\n> Smile\n\n## Slide 2 (hidden)\n\nLater",
  );
});

test("an OpenDocument text keeps its numbers, code and notes, without deleted text", async () => {
  const styles = `<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/></text:list-style>
    <style:style style:name="P1" style:family="paragraph" style:parent-style-name="Preformatted_20_Text"/>
    <style:style style:name="Preformatted_20_Text" style:family="paragraph"/>`;
  const list = (text, more = "") =>
    `<text:list text:style-name="L" ${more}><text:list-item><text:p>${text}</text:p></text:list-item></text:list>`;
  const body = `<text:tracked-changes><text:deletion><text:p>gone</text:p></text:deletion></text:tracked-changes>
    <text:h text:outline-level="2">Steps</text:h>${list("one")}
    <text:p text:style-name="P1">a:<text:line-break/><text:s text:c="2"/>b</text:p>
    ${list("two<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Or three.</text:p></text:note-body></text:note>", 'text:continue-numbering="true"')}`;
  const { body: text } = await read(odf("text", body, styles));
  assert.equal(
    text,
    "## Steps\n\n1. one\n\n   ```\n   a:\n     b\n   ```\n2. two[^1]\n\n[^1]: Or three.",
  );
});

test("an OpenDocument sheet's empty repeats cost nothing, and its filled ones are kept", async () => {
  const cell = (text, count = 1) =>
    `<table:table-cell table:number-columns-repeated="${count}">${text && `<text:p>${text}</text:p>`}</table:table-cell>`;
  const row = (cells, count = 1) =>
    `<table:table-row table:number-rows-repeated="${count}">${cells}</table:table-row>`;
  const rows =
    row(cell("a") + cell("b") + cell("", 16000)) +
    row(cell("5%", 2), 2) +
    row(cell("", 16000), 1e6);
  const { body } = await read(
    odf("spreadsheet", `<table:table table:name="S">${rows}</table:table>`),
  );
  assert.equal(body, "## S\n\n| a | b |\n| --- | --- |\n| 5% | 5% |\n| 5% | 5% |");
});

test("a book's chapters come in reading order, and its links lead between them", async () => {
  const page = (body) => `<html><head><title/></head><body>${body}</body></html>`;
  const file = zip({
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
    "b/book.opf":
      '<package><dc:title>Bay</dc:title><item id="a" href="a%201.xhtml"/><item id="z" href="z.xhtml"/><spine><itemref idref="z"/><itemref idref="a"/></spine></package>',
    "b/a 1.xhtml": page('<h2 id="t">Flood</h2><p>It returns.</p>'),
    "b/z.xhtml": page(
      '<h2 id="t">Ebb</h2><p><a id="x"/>See <a href="a%201.xhtml#t">the flood</a>.</p>',
    ),
  });
  assert.equal(
    (await read(file)).body,
    "# Bay\n\n## Ebb\n\nSee [the flood](#c2-t).\n\n## Flood\n\nIt returns.",
  );
  assertInOrder((await read(file, { section: "c2-t" })).body, "## Flood\n\nIt returns.");
});

test("a file that cannot be read says why", async () => {
  const whole = docx(paragraph(run("Tide")));
  const cases = [
    [whole.subarray(0, -30), /damaged or incomplete/],
    [zip({ "word/document.xml": "no XML" }), /main part is missing or is not valid/],
    [zip({ "word/document.xml": packed("<a/>", { flags: 1 }) }), /needs a password/],
    [
      odf("text", "", "", { "META-INF/manifest.xml": "<m><m:encryption-data/></m>" }),
      /needs a password/,
    ],
    [compound("EncryptedPackage"), /needs a password/],
    [compound("WordDocument"), /old Word format \(\.doc\)/],
  ];
  for (const [file, reason] of cases) assert.match((await read(file)).body, reason);
});

test("a part that breaks off is flagged, and what came before it is kept", async () => {
  const broken = `<w:document><w:body>${paragraph(run("Tide"))}<w:p><w:r`;
  const { front, body } = await read(zip({ "word/document.xml": broken }));
  assert.equal(front.truncated, true);
  assertInOrder(body, "Content is missing", "word/document.xml", "Tide");
});
