// Takes the text, rules, links and tags out of a PDF, with pdf.js. The core lays them out.

import { MAX_PDF_CHARACTERS } from "../generated/definition.js";
import type { Extraction } from "../generated/Extraction.js";
import type { FormField } from "../generated/FormField.js";
import type { PdfPage } from "../generated/PdfPage.js";
import { readAnnotations } from "./annotations.js";
import { ContentReader, type Shared } from "./content.js";
import { FontReader } from "./fonts.js";
import { IDENTITY, points, transformBox, viewMatrix } from "./geometry.js";
import {
  asDict,
  asText,
  type PageObject,
  type PdfDocument,
  pdfjs,
  unlessDamaged,
} from "./library.js";
import { LimitError, MemoryMeter } from "./memory.js";
import { type Link, type Room, RunBuilder } from "./runs.js";
import { readBookmarks, readTags, type Target } from "./structure.js";

/** These bound the core's memory and time as well. */
const MAX_PAGES = 20_000;
const MAX_RUNS = 800_000;
const MAX_PAGE_RUNS = 30_000;
const MAX_RULES = 400_000;

/** In bytes of content. */
const MAX_WORK = 320 << 20;

const FONT_OPTIONS = {
  ignoreErrors: true,
  disableFontFace: true,
  useSystemFonts: true,
  cMapPacked: true,
};

const UNREAD: PdfPage = {
  width: 0,
  height: 0,
  runs: [],
  rules: [],
  links: [],
  fields: [],
  fault: "damaged",
};

/** All of an extraction but its pages, which are kept as JSON since that is far smaller. */
type Facts = Omit<Extraction, "pages">;

/** The JSON of the file's `Extraction`. */
export async function extractPdf(source: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const facts: Facts = {
    title: "",
    fonts: [],
    elements: [],
    bookmarks: [],
    cut: null,
    error: null,
  };
  const pages: Buffer[] = [];
  const meter = new MemoryMeter();
  let manager: InstanceType<typeof pdfjs.LocalPdfManager> | undefined;
  try {
    manager = new pdfjs.LocalPdfManager({
      source,
      docId: "pdf",
      evaluatorOptions: { ...FONT_OPTIONS },
    });
    await manager.initDocument(false).catch((error: unknown) => {
      if (!(error instanceof pdfjs.XRefParseException)) throw error;
      return manager?.initDocument(true);
    });
    await readDocument(manager.pdfDocument, meter, facts, pages);
  } catch (error) {
    const isTooLarge = error instanceof LimitError || meter.isExhausted;
    if (error instanceof pdfjs.PasswordException) facts.error = "encrypted";
    else facts.error = isTooLarge ? "too_complex" : "damaged";
  } finally {
    manager?.terminate();
  }
  const parts = [
    Buffer.from(`${JSON.stringify(facts).slice(0, -1)},"pages":[`),
    ...pages,
    Buffer.from("]}"),
  ];
  return Buffer.concat(parts);
}

async function readDocument(
  pdf: PdfDocument,
  meter: MemoryMeter,
  facts: Facts,
  pages: Buffer[],
): Promise<void> {
  facts.title =
    unlessDamaged(() => asText(asDict(pdf.xref.trailer.get("Info"))?.get("Title"))) ?? "";
  const tags = unlessDamaged(() => readTags(pdf, meter));
  const shared: Shared = {
    xref: pdf.xref,
    fonts: [new FontReader(0)],
    fontsByKey: new Map(),
    workLeft: MAX_WORK,
  };
  const left = { characters: MAX_PDF_CHARACTERS, runs: MAX_RUNS, rules: MAX_RULES };
  const targets: Target[] = [];
  for (let index = 0; index < pdf.numPages && !facts.cut; index++) {
    const room = { characters: left.characters, runs: Math.min(left.runs, MAX_PAGE_RUNS) };
    const source = await pdf.getPage(index).catch(() => undefined);
    const elements = tags?.byPage.get(source?.ref?.num ?? -1);
    const page = source
      ? await readPage(source, shared, room, elements).catch(() => UNREAD)
      : UNREAD;
    const rules = (left.rules -= page.rules.length) < 0 ? [] : page.rules;
    const fault = meter.isExhausted ? "too_complex" : page.fault;
    pages.push(Buffer.from((index > 0 ? "," : "") + JSON.stringify({ ...page, rules, fault })));
    const matrix = unlessDamaged(() => source && viewMatrix(source)) ?? IDENTITY;
    targets.push({ objectNumber: source?.ref?.num, matrix });
    left.characters = room.characters;
    left.runs -= page.runs.length + page.fields.length + page.links.length;
    const isSpent =
      meter.isExhausted || shared.workLeft < 0 || left.runs <= 0 || pages.length === MAX_PAGES;
    if (left.characters < 0) facts.cut = "characters";
    else if (isSpent && index + 1 < pdf.numPages) facts.cut = "work";
    if (index % 64 === 63 && meter.isTight) pdf.xref.clearCache();
  }
  facts.fonts = shared.fonts.map((font) => font.describe());
  facts.elements = tags?.elements ?? [];
  facts.bookmarks = unlessDamaged(() => readBookmarks(pdf, targets)) ?? [];
}

async function readPage(
  source: PageObject,
  shared: Shared,
  room: Room,
  elements?: Map<number, number>,
): Promise<PdfPage> {
  const matrix = viewMatrix(source);
  const view = transformBox(source.view, matrix);
  const [links, fields]: [Link[], FormField[]] = [[], []];
  const runs = new RunBuilder(view, links, room);
  const content = new ContentReader(source, matrix, runs, shared, elements);
  let fault: PdfPage["fault"] = null;
  for (const read of [
    () => readAnnotations(source, matrix, shared.xref, room, links, fields),
    () => content.read(),
  ]) {
    try {
      await read();
    } catch (error) {
      fault = error instanceof LimitError ? "too_complex" : "damaged";
    }
  }
  return {
    width: points(view[2]),
    height: points(view[3]),
    runs: runs.finish(),
    rules: content.paths.rules,
    links: links.map(({ url }) => url),
    fields,
    fault: fault ?? (content.isDamaged ? "damaged" : null),
  };
}
