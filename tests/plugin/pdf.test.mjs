import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { assertInOrder } from "../support/assert.mjs";
import { draw, nestedForms, pdfOf, spaceBomb, streamOf } from "../support/pdf.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import { ARTICLE, reply, withServer } from "../support/server.mjs";
import { BUILT, newTool, webfetch } from "../support/tool.mjs";

const PAGES = [
  [
    ["1 Tides", 50, 50],
    ["The sea leaves the bay and re-", 50, 80],
    ["turns twice a day.", 50, 92],
    ["A second paragraph.", 50, 125],
    ["The right column comes last.", 320, 80],
  ],
  [
    ["Call it like this:", 50, 80],
    ["if low:", 50, 110, "Courier"],
    ["walk", 74, 122, "Courier"],
  ],
];
const BOOKMARKS = [
  ["Tides", 1, 40],
  ["Usage", 2, 60],
];
const MANUAL = pdfOf(PAGES, { bookmarks: BOOKMARKS });
const pdf = (bytes, headers) => reply(bytes, "application/pdf", headers);

test("a PDF has its pages marked, its bookmarks as headings, and paragraphs in reading order", () =>
  withServer(pdf(MANUAL), async (url) => {
    const { front, body } = await webfetch({ url });
    assert.deepEqual([front.source_kind, front.headings], ["pdf", ["1 Tides", "Usage"]]);
    assert.equal(
      body.trim(),
      [
        "[Page 1]",
        "# 1 Tides",
        "The sea leaves the bay and returns twice a day.",
        "A second paragraph.",
        "The right column comes last.",
        "[Page 2]",
        "# Usage",
        "Call it like this:",
        "```\nif low:\n    walk\n```",
      ].join("\n\n"),
    );
  }));

test("#page, section and query each select from a PDF", () =>
  withServer(pdf(MANUAL), async (url) => {
    const fetchIt = newTool();
    for (const args of [{ url: `${url}#page=2` }, { section: "usage" }, { query: "walking" }]) {
      const { body } = await fetchIt({ url, ...args });
      assert.ok(body.includes("if low:") && !body.includes("The sea"), body);
    }
    assertInOrder((await fetchIt({ url: `${url}#page=9` })).body, "only pages 1 to 2", "The sea");
  }));

test("a scan says that it has no text, and is attached where the model reads PDFs", () =>
  withServer(pdf(pdfOf([[]])), async (url) => {
    for (const readsPdf of [true, false]) {
      const extra = { model: { capabilities: { input: { pdf: readsPdf } } } };
      const { body, attachments } = await webfetch({ url }, { extra });
      assert.match(body, /it has no text/);
      assert.equal(attachments?.[0].mime, readsPdf ? "application/pdf" : undefined);
    }
  }));

test("an encrypted, damaged or oversized PDF gives its cause, and the next call works", () => {
  const routes = {
    "/encrypted": pdf(pdfOf(PAGES, { isEncrypted: true })),
    "/damaged": pdf(MANUAL.subarray(0, 60)),
    "/exceeds": pdf(MANUAL, { "content-length": String(33 << 20) }),
  };
  return withServer({ ...routes, "/good": pdf(MANUAL) }, async (origin) => {
    for (const path of Object.keys(routes)) {
      const { front, body } = await webfetch({ url: origin + path });
      assert.equal(front.binary_kind, "pdf");
      assertInOrder(body, ").", path.slice(1));
      assert.match((await webfetch({ url: `${origin}/good` })).body, /The sea/);
    }
  });
});

test("save_binary saves a PDF whether or not its text was read", () =>
  withFolder(async (folder) => {
    for (const bytes of [MANUAL, MANUAL.subarray(0, 60)]) {
      const fetchIt = newTool({ webfetch: { binary_dir: folder } });
      const { front } = await withServer(pdf(bytes), (url) => fetchIt({ url, save_binary: true }));
      assert.ok(front.saved_path.startsWith(folder));
      assert.deepEqual(readFileSync(front.saved_path), bytes);
    }
  }));

test("pdf.js prints nothing, and HTML is read without it", () => {
  const routes = {
    "/pdf": pdf(MANUAL),
    "/short": reply(ARTICLE),
    "/long": reply(ARTICLE.repeat(999)),
  };
  return withServer(routes, (origin) =>
    withFolder(async (folder) => {
      cpSync(BUILT, folder, { recursive: true });
      const read = (path) => runProgram(process.execPath, [join(folder, "cli.js"), origin + path]);
      const { stdout, stderr } = await read("/pdf");
      assert.deepEqual([stdout.slice(0, 4), stdout.slice(-6), stderr], ["---\n", "\n```\n\n", ""]);
      for (const file of ["pdf/index.js", "generated/pdfjs.mjs"]) rmSync(join(folder, file));
      for (const path of ["/short", "/long"]) assert.match((await read(path)).stdout, /tide --now/);
      assert.match((await read("/pdf")).stdout, /No text was read/);
    }),
  );
});

const WHOLE = [["The sea leaves the bay.", 50, 200]];

/** Reads a file whose second page of three is at fault. */
async function assertFlagged(page, options, mark) {
  const file = pdfOf([WHOLE, page, WHOLE], options);
  const { front, body } = await withServer(pdf(file), (url) => webfetch({ url }));
  assert.equal(front.truncated, true);
  assert.match(body, /\[webfetch: [^\n]*may be missing from page 2/);
  assertInOrder(body, "The sea", `[Page 2: ${mark}`, "[Page 3]\n\nThe sea");
  return body;
}

test("a damaged page is flagged, and what can be read of it stays", async () => {
  const lines = Array.from({ length: 40 }, (_, n) => draw(`Tide ${n * 7919}`, 50, 150 + 12 * n));
  const packed = deflateSync(lines.join(""));
  for (const stream of [
    streamOf(packed.subarray(0, packed.length >> 1), "/Filter/FlateDecode"),
    streamOf("not deflated", "/Filter/FlateDecode"),
    "1234 0 R",
  ]) {
    await assertFlagged({ stream }, {}, "damaged");
  }
  const body = await assertFlagged([lines[0], "\x81\x93garbled"], {}, "damaged, and read only in");
  assert.match(body, /Tide 0/);
});

test("a stream that inflates to 1 GiB costs only its own page", () =>
  assertFlagged({ stream: spaceBomb() }, {}, "too complex"));

test("forms that draw each other a billion times cost only their own page", async () => {
  for (const content of ["", draw("a", 50, 300)]) {
    await assertFlagged(["/Top Do"], nestedForms(content), "too complex");
  }
});

test("a file that is being read can be aborted, and the next call works", () => {
  const slow = pdfOf(
    Array.from({ length: 20 }, () => ["/Top Do"]),
    nestedForms(""),
  );
  return withServer({ "/slow": pdf(slow), "/good": pdf(MANUAL) }, async (origin) => {
    await assert.rejects(webfetch({ url: `${origin}/slow` }, { abort: AbortSignal.timeout(200) }));
    assert.match((await webfetch({ url: `${origin}/good` })).body, /The sea/);
  });
});

const bodyOf = async (file) => (await withServer(pdf(file), (url) => webfetch({ url }))).body;

test("the text between two inline images is read", async () => {
  const image = "q 400 0 0 0.5 50 500 cm BI /IM true /W 1 /H 1 /BPC 1 ID \0\nEI Q";
  const body = await bodyOf(pdfOf([[image, ["Between the images.", 50, 200], image]]));
  assert.equal(body.trim(), "[Page 1]\n\nBetween the images.");
});

test("a page tree's count does not hide its pages", async () => {
  const pages = ["One.", "Two.", "Three."].map((text) => [[text, 50, 200]]);
  for (const count of [0, 1, 2, 9]) {
    const source = pdfOf(pages).toString("latin1").replace("/Count 3", `/Count ${count}`);
    assert.deepEqual((await bodyOf(Buffer.from(source, "latin1"))).trim().split("\n\n"), [
      "[Page 1]",
      "One.",
      "[Page 2]",
      "Two.",
      "[Page 3]",
      "Three.",
    ]);
  }
});

test("a failure of the reader is not reported as a damaged file", () =>
  withServer(pdf(MANUAL), (url) =>
    withFolder(async (folder) => {
      cpSync(BUILT, folder, { recursive: true });
      const library = join(folder, "generated/pdfjs.mjs");
      writeFileSync(
        library,
        readFileSync(library, "utf8").replaceAll("initDocument", "openDocument"),
      );
      const { stdout } = await runProgram(process.execPath, [join(folder, "cli.js"), url]);
      assert.match(stdout, /the PDF reader failed.*TypeError/);
      assert.doesNotMatch(stdout, /damaged/);
    }),
  ));
