// Reads what lies over a page: its links, the values that were filled in, and what was struck out.
import { points, transformBox } from "./geometry.js";
import { asDict, asList, asName, asNumbers, asText, pdfjs, unlessDamaged } from "./library.js";
import { LimitError } from "./memory.js";
const MAX_LINKS = 2000;
const MAX_STRUCK_LINES = 200;
/** These flags are from ISO 32000-1, tables 165, 226 and 228. */
const HIDDEN_FLAG = 1 << 1;
const PASSWORD_FLAG = 1 << 13;
const PUSH_BUTTON_FLAG = 1 << 16;
export function readAnnotations(page, matrix, xref, room, { links, fields, paths }) {
    for (const source of asList(unlessDamaged(() => page.pageDict.get("Annots")))) {
        const annotation = unlessDamaged(() => asDict(xref.fetchIfRef(source)));
        const area = asNumbers(annotation?.getArray("Rect"), 4);
        if (!annotation || !area || Number(annotation.get("F")) & HIDDEN_FLAG)
            continue;
        const box = transformBox(area, matrix);
        const kind = asName(annotation.get("Subtype"));
        if (kind === "StrikeOut")
            strikeOut(asList(annotation.getArray("QuadPoints")), matrix, paths);
        const text = unlessDamaged(() => textOf(kind, annotation, xref))?.trim();
        if (!text)
            continue;
        room.characters -= text.length;
        if (room.characters < 0 || --room.strings < 0 || links.length === MAX_LINKS)
            throw new LimitError();
        (kind === "Link" ? links : fields).push({ text, area: box.map((side) => points(side)) });
    }
}
/** Draws a line through the middle of each quadrilateral, as a viewer does. */
function strikeOut(corners, matrix, paths) {
    for (let at = 0; at < Math.min(corners.length, 8 * MAX_STRUCK_LINES); at += 8) {
        const quad = asNumbers(corners.slice(at, at + 8), 8) ?? [];
        const [xs, ys] = [0, 1].map((axis) => quad.filter((_, index) => index % 2 === axis));
        if (!xs?.length || !ys)
            return;
        const middle = (Math.min(...ys) + Math.max(...ys)) / 2;
        paths.addRule(transformBox([Math.min(...xs), middle, Math.max(...xs), middle], matrix));
    }
}
function textOf(kind, annotation, xref) {
    if (kind === "Link") {
        const bytes = asDict(annotation.get("A"))?.get("URI");
        const isUtf8 = typeof bytes === "string" && !bytes.startsWith("\xfe\xff");
        return asText(isUtf8 ? `\xef\xbb\xbf${bytes}` : bytes);
    }
    if (kind === "FreeText")
        return asText(annotation.get("Contents"));
    return kind === "Widget" ? valueOf(annotation, xref) : undefined;
}
function valueOf(widget, xref) {
    const inherited = (key) => pdfjs.getInheritableProperty({ dict: widget, key });
    const [type, flags, value] = [asName(inherited("FT")), Number(inherited("Ff")), inherited("V")];
    if (type === "Btn" && !(flags & PUSH_BUTTON_FLAG)) {
        return (asName(widget.get("AS")) ?? asName(value) ?? "Off") === "Off" ? "☐" : "☑";
    }
    if ((type !== "Tx" && type !== "Ch") || flags & PASSWORD_FLAG)
        return undefined;
    // A choice may show other words than the value that it stores.
    const options = asList(inherited("Opt")).map((option) => asList(xref.fetchIfRef(option)));
    const shown = new Map(options.map((option) => [option[0], option.at(-1)]));
    const chosen = asList(value).slice(0, 100);
    return chosen.map((item) => asText(xref.fetchIfRef(shown.get(item) ?? item))).join(", ");
}
