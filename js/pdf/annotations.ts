// Reads what lies over a page: its links, and the values that were filled in.

import type { FormField } from "../generated/FormField.js";
import { type Box, type Matrix, points, transformBox } from "./geometry.js";
import type { Dict, PageObject, XRef } from "./library.js";
import { asDict, asList, asName, asNumbers, asText, pdfjs, unlessDamaged } from "./library.js";
import { LimitError } from "./memory.js";
import type { Link, Room } from "./runs.js";

const MAX_LINKS = 2000;

/** ISO 32000-1, tables 165, 226 and 228. */
const HIDDEN_FLAG = 1 << 1;
const PASSWORD_FLAG = 1 << 13;
const PUSH_BUTTON_FLAG = 1 << 16;

/** Adds to `links` and `fields`, so that a limit keeps what came before it. */
export function readAnnotations(
  page: PageObject,
  matrix: Matrix,
  xref: XRef,
  room: Room,
  links: Link[],
  fields: FormField[],
): void {
  for (const source of asList(unlessDamaged(() => page.pageDict.get("Annots")))) {
    const annotation = unlessDamaged(() => asDict(xref.fetchIfRef(source)));
    const area = asNumbers(annotation?.getArray("Rect"), 4);
    if (!annotation || !area || Number(annotation.get("F")) & HIDDEN_FLAG) continue;
    const box = transformBox(area as Box, matrix);
    const kind = asName(annotation.get("Subtype"));
    const text = unlessDamaged(() => textOf(kind, annotation, xref))?.trim();
    if (!text) continue;
    room.characters -= text.length;
    if (room.characters < 0 || --room.runs < 0 || links.length === MAX_LINKS)
      throw new LimitError();
    if (kind === "Link") links.push({ box, url: text });
    else fields.push({ text, area: box.map(points) as Box });
  }
}

function textOf(kind: string | undefined, annotation: Dict, xref: XRef): string | undefined {
  if (kind === "Link") {
    const bytes = asDict(annotation.get("A"))?.get("URI");
    const isUtf8 = typeof bytes === "string" && !bytes.startsWith("\xfe\xff");
    return asText(isUtf8 ? `\xef\xbb\xbf${bytes}` : bytes);
  }
  if (kind === "FreeText") return asText(annotation.get("Contents"));
  return kind === "Widget" ? valueOf(annotation, xref) : undefined;
}

function valueOf(widget: Dict, xref: XRef): string | undefined {
  const inherited = (key: string): unknown => pdfjs.getInheritableProperty({ dict: widget, key });
  const [type, flags, value] = [asName(inherited("FT")), Number(inherited("Ff")), inherited("V")];
  if (type === "Btn" && !(flags & PUSH_BUTTON_FLAG)) {
    return (asName(widget.get("AS")) ?? asName(value) ?? "Off") === "Off" ? "☐" : "☑";
  }
  if ((type !== "Tx" && type !== "Ch") || flags & PASSWORD_FLAG) return undefined;
  // A choice may show other words than the value that it stores.
  const options = asList(inherited("Opt")).map((option) => asList(xref.fetchIfRef(option)));
  const shown = new Map(options.map((option) => [option[0], option.at(-1)]));
  const chosen = asList(value).slice(0, 100);
  return chosen.map((item) => asText(xref.fetchIfRef(shown.get(item) ?? item))).join(", ");
}
