// Reads what a file says of its own structure: its bookmarks, and its tags if it has them.

import type { Bookmark } from "../generated/Bookmark.js";
import type { Element } from "../generated/Element.js";
import { points, transformBox, type Matrix } from "./geometry.js";
import type { Dict, OutlineItem, PdfDocument } from "./library.js";
import { asDict, asList, asName, pdfjs, unlessDamaged, wellFormed } from "./library.js";
import type { MemoryMeter } from "./memory.js";

const MAX_BOOKMARKS = 50_000;
const MAX_TITLE_CHARACTERS = 300;
const MAX_DEPTH = 64;

/** The pages of later ones are read by their layout alone. */
const MAX_TAGS = 200_000;

/** Where a destination of each kind has its left and top edges. */
const EDGES: Record<string, [number, number]> = {
  XYZ: [2, 3],
  FitH: [-1, 2],
  FitBH: [-1, 2],
  FitR: [2, 5],
};

/** A page that was read, for the bookmarks that lead to it. */
export interface Target {
  objectNumber: number | undefined;
  matrix: Matrix;
}

export function readBookmarks(pdf: PdfDocument, targets: Target[]): Bookmark[] {
  const indices = new Map(targets.map(({ objectNumber }, index) => [objectNumber, index]));
  const found: Bookmark[] = [];
  const visit = (items: OutlineItem[], depth: number): void => {
    for (const { title, dest, items: children } of items) {
      const place =
        typeof dest === "string" ? unlessDamaged(() => pdf.catalog.getDestination(dest)) : dest;
      const [target, kind] = place ?? [];
      const page = target instanceof pdfjs.Ref ? indices.get(target.num) : target;
      const matrix = typeof page === "number" ? targets[page]?.matrix : undefined;
      // One that leads to no page of this file has no place to be a heading.
      if (matrix && found.length < MAX_BOOKMARKS) {
        const [x, y] = (EDGES[asName(kind) ?? ""] ?? []).map((index) => place?.[index]);
        const corner = [Number(x) || 0, Number(y)] as const;
        const top =
          typeof y === "number" ? points(transformBox([...corner, ...corner], matrix)[1]) : 0;
        found.push({
          title: wellFormed(title.slice(0, MAX_TITLE_CHARACTERS)),
          depth,
          page: Number(page),
          top,
        });
      }
      if (depth < MAX_DEPTH) visit(children, depth + 1);
    }
  };
  visit(pdf.catalog.documentOutline ?? [], 0);
  return found;
}

/** The structure tree, in its reading order. Elements count from 1. */
export interface Tags {
  elements: Element[];
  /** By a page's object number, and then by the id of its marked content. */
  byPage: Map<number, Map<number, number>>;
}

export function readTags({ xref }: PdfDocument, meter: MemoryMeter): Tags {
  const tags: Tags = { elements: [], byPage: new Map() };
  const root = asDict(xref.root.get("StructTreeRoot"));
  const roles = asDict(root?.get("RoleMap"));
  let room = MAX_TAGS;
  const visit = (source: unknown, parent: number, inheritedPage: unknown, depth: number): void => {
    if (room-- % 20_000 === 0 && meter.isTight) xref.clearCache();
    const node = xref.fetchIfRef(source);
    const dict = asDict(node);
    const page = dict?.getRaw("Pg") ?? inheritedPage;
    const id = dict && !dict.has("Stm") ? dict.get("MCID") : node;
    if (typeof id === "number" && page instanceof pdfjs.Ref) {
      tags.byPage.set(page.num, (tags.byPage.get(page.num) ?? new Map()).set(id, parent));
    }
    const role = asName(dict?.get("S"));
    if (!dict || (!role && dict !== root) || depth === MAX_DEPTH) return;
    const index = role ? tags.elements.push([standardRole(role, roles), parent]) : 0;
    for (const child of asList(dict.get("K"))) if (room > 0) visit(child, index, page, depth + 1);
  };
  visit(root, 0, undefined, 0);
  return tags;
}

function standardRole(role: string, roles: Dict | undefined): string {
  for (let step = 0; step < 4; step++) role = asName(roles?.get(role)) ?? role;
  return role.slice(0, 16);
}
