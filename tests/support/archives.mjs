// Makes archives and Office files for tests.

import { deflateRawSync, gzipSync } from "node:zlib";

/** Little-endian fields, each given as its size in bytes and its value. */
function fields(...pairs) {
  return Buffer.concat(
    pairs.map(([size, value]) => {
      const field = Buffer.alloc(size);
      field.writeUIntLE(value, 0, size);
      return field;
    }),
  );
}

/** Deflates a file once, so that `zip` can hold it many times. */
export function packed(content, { flags = 0, method = 8 } = {}) {
  const bytes = Buffer.from(content);
  // The last eight bytes of a gzip file are the checksum and the size, as a zip header has them.
  const trailer = gzipSync(bytes, { level: 1 }).subarray(-8);
  return {
    data: deflateRawSync(bytes),
    crc: trailer.readUInt32LE(),
    size: bytes.length,
    flags,
    method,
  };
}

/** A zip archive of files by their paths. A file is text, bytes, or what `packed` gave. */
export function zip(files) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [path, file] of Object.entries(files)) {
    const { data, crc, size, flags, method } = file.crc === undefined ? packed(file) : file;
    const name = Buffer.from(path);
    const shared = fields(
      [2, 20],
      [2, flags],
      [2, method],
      [4, 0],
      [4, crc],
      [4, data.length],
      [4, size],
      [2, name.length],
      [2, 0],
    );
    const body = Buffer.concat([fields([4, 0x04034b50]), shared, name, data]);
    directory.push(
      Buffer.concat([
        fields([4, 0x02014b50], [2, 20]),
        shared,
        fields([6, 0], [4, 0], [4, offset]),
        name,
      ]),
    );
    bodies.push(body);
    offset += body.length;
  }
  const [listing, count] = [Buffer.concat(directory), directory.length];
  const end = fields(
    [4, 0x06054b50],
    [4, 0],
    [2, count],
    [2, count],
    [4, listing.length],
    [4, offset],
    [2, 0],
  );
  return Buffer.concat([...bodies, listing, end]);
}

/** The header of a file in a tar archive. */
export function tarHeader(path, size) {
  const header = Buffer.alloc(512);
  header.write(path);
  header.write(size.toString(8).padStart(11, "0"), 124);
  header.write(`${" ".repeat(8)}0`, 148);
  header.write("ustar\x0000", 257);
  header.write(
    `${header
      .reduce((sum, byte) => sum + byte)
      .toString(8)
      .padStart(6, "0")}\0`,
    148,
  );
  return header;
}

/** A tar archive of files by their paths. */
export function tar(files) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const bytes = Buffer.from(content);
    return [tarHeader(path, bytes.length), bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

/** A part's relationships, from each one's kind and target by its id. */
export function relationships(byId) {
  const lines = Object.entries(byId).map(([id, [kind, target]]) => {
    const mode = target.startsWith("http") ? ' TargetMode="External"' : "";
    return `<Relationship Id="${id}" Type="http://example.com/${kind}" Target="${target}"${mode}/>`;
  });
  return `<Relationships>${lines.join("")}</Relationships>`;
}

/** A Word document. `parts` are its other parts by their kinds, such as `styles`. */
export function docx(body, parts = {}, links = {}) {
  const kinds = Object.keys(parts);
  return zip({
    "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": relationships({
      ...Object.fromEntries(kinds.map((kind) => [kind, [kind, `${kind}.xml`]])),
      ...links,
    }),
    ...Object.fromEntries(
      kinds.map((kind) => [`word/${kind}.xml`, `<w:${kind}>${parts[kind]}</w:${kind}>`]),
    ),
  });
}

/** An Excel workbook. Each sheet is the attributes of its entry and the content of its part. */
export function xlsx(sheets, { styles = "", strings = "" } = {}) {
  const entries = sheets.map(([attributes], index) => `<sheet ${attributes} r:id="s${index}"/>`);
  return zip({
    "xl/workbook.xml": `<workbook><sheets>${entries.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships({
      ...Object.fromEntries(sheets.map((_, index) => [`s${index}`, ["worksheet", `${index}.xml`]])),
      styles: ["styles", "styles.xml"],
      strings: ["sharedStrings", "strings.xml"],
    }),
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
    "xl/strings.xml": `<sst>${strings}</sst>`,
    ...Object.fromEntries(
      sheets.map(([, content], index) => [`xl/${index}.xml`, `<worksheet>${content}</worksheet>`]),
    ),
  });
}

/** An OpenDocument file of a kind such as `text` or `spreadsheet`. */
export function odf(kind, body, styles = "", files = {}) {
  return zip({
    mimetype: `application/vnd.oasis.opendocument.${kind}`,
    "content.xml": `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    ...files,
  });
}

/** The start of an old Office file, whose directory names this stream. */
export function compound(stream) {
  const file = Buffer.alloc(1024);
  file.write("d0cf11e0a1b11ae1", "hex");
  file.write(stream, 640, "utf16le");
  return file;
}
