import type { Font } from "../generated/Font.js";
import type { DecodedFont, Dict, FontProperties, PageObject } from "./library.js";
/** One entry of a font's list of glyphs. */
export interface Glyph {
    /** The character that stands for it in a `GlyphString`. */
    code: string;
    /** How much it counts toward the limit on characters. */
    length: number;
    /** Its advance, in ems. */
    width: number;
    /** Whether word spacing applies. */
    isSpaceCode: boolean;
}
/** A font of the file, with the glyphs that have been drawn in it so far. */
export declare class FontReader {
    #private;
    readonly index: number;
    readonly isVertical: boolean;
    /** A Type 3 font may have any unit, so its size is judged by its widths. */
    readonly scale: number;
    /** What the core is told. Its list of glyphs grows as pages are read. */
    readonly description: Font;
    constructor(index: number, font?: DecodedFont, descriptor?: Dict, properties?: FontProperties);
    static load(index: number, dict: Dict | undefined, page: PageObject): Promise<FontReader>;
    /** Calls `draw` with each glyph of a string from a content stream. */
    forEachGlyph(codes: string, draw: (glyph: Glyph) => void): void;
    /** A glyph for the text that a marked span gives in place of what it draws. */
    replacement(text: string, width: number): Glyph;
}
