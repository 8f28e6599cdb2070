// Takes the glyphs, rules, links and tags out of a PDF, with pdf.js. The core lays them out.
import { MAX_PDF_CHARACTERS } from "../generated/definition.js";
import { allocateBytes } from "../runtime/bytes.js";
import { readAnnotations } from "./annotations.js";
import { ContentReader } from "./content.js";
import { faultOf } from "./faults.js";
import { FontReader } from "./fonts.js";
import { IDENTITY, points, transformBox, viewMatrix } from "./geometry.js";
import { asDict, asText, pdfjs, unlessDamaged, wellFormed, } from "./library.js";
import { MemoryMeter } from "./memory.js";
import { pagesOf } from "./pages.js";
import { StringBuilder } from "./strings.js";
import { readBookmarks, readTags } from "./structure.js";
/** These bound the core's memory and time as well. */
const MAX_PAGES = 20_000;
const MAX_STRINGS = 1_000_000;
const MAX_SHIFTS = 6_000_000;
const MAX_SHAPES = 400_000;
const MAX_PAGE_STRINGS = 60_000;
/** Work is counted in bytes of content. */
const MAX_WORK = 320 << 20;
const FONT_OPTIONS = {
    ignoreErrors: true,
    disableFontFace: true,
    useSystemFonts: true,
    cMapPacked: true,
};
const NO_DRAWING = { rules: [], curves: [] };
const UNREAD = {
    width: 0,
    height: 0,
    strings: [],
    drawing: NO_DRAWING,
    links: [],
    fields: [],
    fault: "damaged",
};
/** The JSON of the file's `Extraction`. */
export async function extractPdf(source) {
    const facts = {
        title: "",
        fonts: [],
        elements: [],
        bookmarks: [],
        cut: null,
        error: null,
    };
    const pages = [];
    const meter = new MemoryMeter();
    let manager;
    try {
        manager = new pdfjs.LocalPdfManager({
            // pdf.js reads to the end of the buffer, and not of the view.
            source: source.length < source.buffer.byteLength ? new Uint8Array(source) : source,
            docId: "pdf",
            evaluatorOptions: { ...FONT_OPTIONS },
        });
        await manager.initDocument(false).catch((error) => {
            if (!(error instanceof pdfjs.XRefParseException))
                throw error;
            return manager?.initDocument(true);
        });
        await readDocument(manager.pdfDocument, meter, facts, pages);
    }
    catch (error) {
        const fault = meter.isExhausted ? "too_complex" : faultOf(error);
        if (error instanceof pdfjs.PasswordException)
            facts.error = "encrypted";
        else if (fault === "unexpected")
            facts.error = { unexpected: wellFormed(String(error)) };
        else
            facts.error = fault;
    }
    finally {
        manager?.terminate();
    }
    const parts = [
        Buffer.from(`${JSON.stringify(facts).slice(0, -1)},"pages":[`),
        ...pages,
        Buffer.from("]}"),
    ];
    const json = allocateBytes(parts.reduce((length, part) => length + part.length, 0));
    parts.reduce((start, part) => start + part.copy(json, start), 0);
    return json;
}
async function readDocument(pdf, meter, facts, pages) {
    facts.title =
        unlessDamaged(() => asText(asDict(pdf.xref.trailer.get("Info"))?.get("Title"))) ?? "";
    const tags = unlessDamaged(() => readTags(pdf, meter));
    const shared = {
        xref: pdf.xref,
        fonts: [new FontReader(0)],
        fontsByKey: new Map(),
        workLeft: MAX_WORK,
    };
    const left = {
        characters: MAX_PDF_CHARACTERS,
        strings: MAX_STRINGS,
        shifts: MAX_SHIFTS,
        shapes: MAX_SHAPES,
    };
    const targets = [];
    for await (const source of pagesOf(pdf)) {
        const isSpent = shared.workLeft < 0 || left.strings <= 0 || left.shifts <= 0;
        if (isSpent || meter.isExhausted || pages.length === MAX_PAGES)
            facts.cut = "work";
        if (facts.cut)
            break;
        const room = { ...left, strings: Math.min(left.strings, MAX_PAGE_STRINGS) };
        const elements = tags?.byPage.get(source?.ref?.num ?? -1);
        const page = source
            ? await readPage(source, shared, room, elements).catch((error) => ({
                ...UNREAD,
                fault: faultOf(error),
            }))
            : UNREAD;
        const { rules, curves } = page.drawing;
        left.shapes -= rules.length + curves.length;
        const drawing = left.shapes < 0 ? NO_DRAWING : page.drawing;
        const fault = meter.isExhausted ? "too_complex" : page.fault;
        const separator = pages.length > 0 ? "," : "";
        pages.push(Buffer.from(separator + JSON.stringify({ ...page, drawing, fault })));
        const matrix = unlessDamaged(() => source && viewMatrix(source)) ?? IDENTITY;
        targets.push({ objectNumber: source?.ref?.num, matrix });
        [left.characters, left.shifts] = [room.characters, room.shifts];
        left.strings -= page.strings.length + page.fields.length + page.links.length;
        if (left.characters < 0)
            facts.cut = "characters";
        if (pages.length % 64 === 0 && meter.isTight)
            pdf.xref.clearCache();
    }
    facts.fonts = shared.fonts.map((font) => font.description);
    facts.elements = tags?.elements ?? [];
    facts.bookmarks = unlessDamaged(() => readBookmarks(pdf, targets)) ?? [];
}
async function readPage(source, shared, room, elements) {
    const matrix = viewMatrix(source);
    const view = transformBox(source.view, matrix);
    const strings = new StringBuilder(room);
    const content = new ContentReader(source, matrix, strings, shared, elements);
    const annotations = { links: [], fields: [], paths: content.paths };
    let fault = null;
    for (const read of [
        () => readAnnotations(source, matrix, shared.xref, room, annotations),
        () => content.read(),
    ]) {
        try {
            await read();
        }
        catch (error) {
            fault = faultOf(error);
        }
    }
    return {
        width: points(view[2]),
        height: points(view[3]),
        strings: strings.finish(),
        drawing: content.paths.drawing,
        links: annotations.links,
        fields: annotations.fields,
        fault: fault ?? content.fault,
    };
}
