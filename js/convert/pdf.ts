// Takes the runs of text out of a PDF with pdf.js. The core makes lines and paragraphs of them.

import type * as PdfJs from "unpdf/pdfjs";
import type { Bookmark } from "../generated/Bookmark.js";
import { MAX_PDF_CHARACTERS } from "../generated/definition.js";
import type { Extraction } from "../generated/Extraction.js";
import type { Run } from "../generated/Run.js";

type Pdf = PdfJs.PDFDocumentProxy;
type Outline = NonNullable<Awaited<ReturnType<Pdf["getOutline"]>>>;

/** The build copies unpdf's bundle here, so the package needs nothing installed. */
const LIBRARY = new URL("../generated/pdfjs.mjs", import.meta.url);

const OPTIONS = { verbosity: 0, isEvalSupported: false, useWasm: false, disableFontFace: true };

/** Where a destination of each kind has its top edge. */
const TOP_INDEX: Record<string, number> = { XYZ: 3, FitH: 2, FitBH: 2, FitR: 5 };

export async function extractPdf(data: Uint8Array): Promise<Extraction> {
  // pdf.js extends this global as it loads, and Node 20 has no name for it.
  const prototype: unknown = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  (globalThis as { Iterator?: object }).Iterator ??= { prototype };
  const { getDocument } = (await import(LIBRARY.href)) as typeof PdfJs;
  const extraction: Extraction = {
    title: "",
    pages: [],
    bookmarks: [],
    damaged_pages: [],
    was_cut: false,
    error: "",
  };
  const loading = getDocument({ data, ...OPTIONS });
  try {
    const pdf = await loading.promise;
    await readPages(pdf, extraction);
    const { info } = await pdf.getMetadata().catch(() => ({ info: {} }));
    extraction.title = wellFormed(String(Object(info).Title ?? ""));
    await readBookmarks(
      pdf,
      (await pdf.getOutline().catch(() => null)) ?? [],
      0,
      extraction.bookmarks,
    );
  } catch (error) {
    extraction.error = error instanceof Error ? error.name : "Error";
  } finally {
    await loading.destroy();
  }
  return extraction;
}

async function readPages(pdf: Pdf, extraction: Extraction): Promise<void> {
  let room = MAX_PDF_CHARACTERS;
  for (let number = 1; number <= pdf.numPages && room > 0; number++) {
    const runs = await runsOf(pdf, number).catch(() => void extraction.damaged_pages.push(number));
    const kept: Run[] = [];
    for (const run of runs ?? []) {
      room -= run[0].length + 1;
      if (room > 0) kept.push(run);
    }
    extraction.pages.push(kept);
  }
  extraction.was_cut = room <= 0;
}

async function runsOf(pdf: Pdf, number: number): Promise<Run[]> {
  const page = await pdf.getPage(number);
  const [view, { items, styles }] = [page.getViewport({ scale: 1 }), await page.getTextContent()];
  page.cleanup();
  return items
    .filter((item) => "str" in item)
    .map(({ str, transform: [, , skew, height, x, y], width, fontName, hasEOL }): Run => {
      const [left, baseline] = view.convertToViewportPoint(x, y);
      const isMonospaced = styles[fontName]?.fontFamily === "monospace";
      const size = Math.hypot(skew, height);
      return [
        wellFormed(str),
        points(left),
        points(baseline),
        points(width),
        points(size),
        isMonospaced,
        hasEOL,
      ];
    });
}

async function readBookmarks(
  pdf: Pdf,
  outline: Outline,
  depth: number,
  found: Bookmark[],
): Promise<void> {
  for (const { title, dest, items } of outline) {
    // One that leads to no page of this file has no place to be a heading.
    const place = await placeOf(pdf, dest).catch(() => undefined);
    if (place) found.push({ title: wellFormed(title), depth, ...place });
    await readBookmarks(pdf, items as Outline, depth + 1, found);
  }
}

async function placeOf(
  pdf: Pdf,
  named: Outline[number]["dest"],
): Promise<{ page: number; top: number }> {
  const destination = (typeof named === "string" ? await pdf.getDestination(named) : named) ?? [];
  const [target, kind] = destination;
  const page: number = typeof target === "number" ? target : await pdf.getPageIndex(target);
  const y: unknown = destination[TOP_INDEX[kind.name] ?? -1];
  const view = (await pdf.getPage(page + 1)).getViewport({ scale: 1 });
  return { page, top: typeof y === "number" ? points(view.convertToViewportPoint(0, y)[1]) : 0 };
}

/** JSON has no number for infinity. */
function points(length: number): number {
  return Math.abs(length) < 1e9 ? Math.round(length * 10) / 10 : 0;
}

function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
