import type { Bookmark } from "../generated/Bookmark.js";
import type { Element } from "../generated/Element.js";
import { type Matrix } from "./geometry.js";
import type { PdfDocument } from "./library.js";
import type { MemoryMeter } from "./memory.js";
/** A page that was read, for the bookmarks that lead to it. */
export interface Target {
    objectNumber: number | undefined;
    matrix: Matrix;
}
export declare function readBookmarks(pdf: PdfDocument, targets: Target[]): Bookmark[];
/** The structure tree, in its reading order. Elements count from 1. */
export interface Tags {
    elements: Element[];
    /** By a page's object number, and then by the id of its marked content. */
    byPage: Map<number, Map<number, number>>;
}
export declare function readTags({ xref }: PdfDocument, meter: MemoryMeter): Tags;
