import type { GlyphString } from "../generated/GlyphString.js";
import type { FontReader, Glyph } from "./fonts.js";
/** What the glyphs of one string share. Lengths are in points. */
export interface Pen {
    font: FontReader;
    size: number;
    /** The length along the baseline of a glyph whose width is 1. */
    em: number;
    /** The space that is added after each glyph. */
    spacing: number;
    /** The unit vector along the baseline. */
    dx: number;
    dy: number;
    element: number;
    /** Whether outlines are stroked as well as filled, which imitates bold. */
    isStroked: boolean;
}
/** How much more the page may hold. Drawing past any of these throws a `LimitError`. */
export interface Room {
    characters: number;
    strings: number;
    shifts: number;
}
/** Takes glyphs in the order in which they are drawn. */
export declare class StringBuilder {
    #private;
    constructor(room: Room);
    /** Notes that the content stream places the next glyph anew. */
    move(): void;
    add(glyph: Glyph, x: number, y: number, pen: Pen): void;
    finish(): GlyphString[];
}
