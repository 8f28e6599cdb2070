// Writes small PDFs. ISO 32000-1, sections 7.5 and 12.3.3.

import { deflateRawSync, deflateSync, constants } from "node:zlib";

const STANDARD_FONTS = ["Helvetica", "Helvetica-Bold", "Courier"];
const LOCK = `/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<${"0a".repeat(32)}>/U<${"0b".repeat(32)}>>>/ID[<01><01>]`;

/** A stream object. `data` is a string of bytes, or a buffer. */
export const streamOf = (data, entries = "") =>
  `<<${entries}/Length ${data.length}>>\nstream\n${data.toString("latin1")}\nendstream`;

/** The operators that draw a line. The page is 600 by 800, and `top` counts downward. */
export const draw = (text, left, top, font = "Helvetica", size = 10) =>
  `BT /${font} ${size} Tf ${left} ${800 - top} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET\n`;

/** The number of a page's object. Those from 1000 on are free for `objects`. */
export const pageId = (index) => 4 + 2 * index;

/**
 * A page is `{ stream }`, or a list of operators and of the arguments of `draw`. A bookmark is
 * `[title, page, top]`. `catalog`, `page`, `fonts` and `forms` add entries to those dictionaries.
 */
export function pdfOf(pages, options = {}) {
  const { bookmarks = [], isEncrypted = false, objects = {} } = options;
  const { catalog = "", page = "", fonts = "", forms = "" } = options;
  const markId = (index) => pageId(pages.length) + index;
  const standard = STANDARD_FONTS.map((name) => `/${name}<</Subtype/Type1/BaseFont/${name}>>`);
  const resources = `/Resources<</Font<<${standard.join("")}${fonts}>>/XObject<<${forms}>>>>`;
  const operators = (item) => (Array.isArray(item) ? draw(...item) : `${item}\n`);
  const kids = pages.map((_, index) => `${pageId(index)} 0 R`).join(" ");
  const own = [
    `<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 600 800]${resources}>>`,
    bookmarks.length > 0 ? `<</First ${markId(0)} 0 R>>` : "<<>>",
    ...pages.flatMap((items, index) => [
      `<</Type/Page/Parent 2 0 R/Contents ${pageId(index) + 1} 0 R${page}>>`,
      items.stream ?? streamOf(items.map(operators).join("")),
    ]),
    ...bookmarks.map(([title, number, top], index) => {
      const next = index + 1 < bookmarks.length ? `/Next ${markId(index + 1)} 0 R` : "";
      return `<</Title(${title})/Parent 3 0 R${next}/Dest[${pageId(number - 1)} 0 R/XYZ 0 ${800 - top} 0]>>`;
    }),
  ];
  const all = [...own.map((object, index) => [index + 1, object]), ...Object.entries(objects)];
  let [file, table] = ["%PDF-1.7\n", "xref\n0 1\n0000000000 65535 f \n"];
  for (const [id, object] of all) {
    table += `${id} 1\n${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${id} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `<</Size ${Number(all.at(-1)[0]) + 1}/Root 1 0 R${isEncrypted ? LOCK : ""}>>`;
  const end = `${table}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + end, "latin1");
}

/** A stream of some 3 KB that inflates, twice, to 1 GiB of spaces. */
export function spaceBomb() {
  const mebibyte = deflateRawSync(Buffer.alloc(1 << 20, " "), {
    finishFlush: constants.Z_FULL_FLUSH,
  });
  const parts = [Buffer.of(0x78, 0x9c), ...Array(1024).fill(mebibyte), Buffer.of(3, 0)];
  return streamOf(deflateSync(Buffer.concat(parts)), "/Filter[/FlateDecode/FlateDecode]");
}

/** The options for a form, `/Top`, that draws another 10 times, 9 deep, and then `content`. */
export function nestedForms(content) {
  const form = (depth) =>
    depth === 9
      ? streamOf(content, "/Subtype/Form")
      : streamOf(
          "/Next Do ".repeat(10),
          `/Subtype/Form/Resources<</XObject<</Next ${1001 + depth} 0 R>>>>`,
        );
  const objects = Array.from({ length: 10 }, (_, depth) => [1000 + depth, form(depth)]);
  return { forms: "/Top 1000 0 R", objects: Object.fromEntries(objects) };
}
