// Writes small PDFs. ISO 32000-1, sections 7.5 and 12.3.3.

const FONTS = ["Helvetica", "Courier"];
const LOCK = `/Encrypt<</Filter/Standard/V 1/R 2/P -1/O<${"0a".repeat(32)}>/U<${"0b".repeat(32)}>>>/ID[<01><01>]`;

/**
 * A page is a list of lines, each `[text, left, top, font?]`. A bookmark is `[title, page, top]`.
 */
export function pdfOf(pages, { bookmarks = [], isEncrypted = false } = {}) {
  const pageId = (index) => 4 + 2 * index;
  const markId = (index) => pageId(pages.length) + index;
  const fonts = FONTS.map((name) => `/${name}<</Type/Font/Subtype/Type1/BaseFont/${name}>>`);
  const draw = ([text, left, top, font = FONTS[0]]) =>
    `BT /${font} 10 Tf ${left} ${800 - top} Td (${text}) Tj ET\n`;
  const kids = pages.map((_, index) => `${pageId(index)} 0 R`).join(" ");
  const objects = [
    "<</Type/Catalog/Pages 2 0 R/Outlines 3 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${kids}]/MediaBox[0 0 600 800]>>`,
    bookmarks.length > 0 ? `<</First ${markId(0)} 0 R>>` : "<<>>",
    ...pages.flatMap((lines, index) => {
      const stream = lines.map(draw).join("");
      return [
        `<</Type/Page/Parent 2 0 R/Resources<</Font<<${fonts.join("")}>>>>/Contents ${pageId(index) + 1} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
    ...bookmarks.map(([title, page, top], index) => {
      const next = index + 1 < bookmarks.length ? `/Next ${markId(index + 1)} 0 R` : "";
      return `<</Title(${title})/Parent 3 0 R${next}/Dest[${pageId(page - 1)} 0 R/XYZ 0 ${800 - top} 0]>>`;
    }),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R${isEncrypted ? LOCK : ""}>>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF`, "latin1");
}
