import type { Font } from "../../generated/Font.js";
import type { DecodedFont, Dict, PageObject } from "./library.js";
/** One code of a font. Its text is U+FFFD if the font does not say what it stands for. */
export interface Glyph {
    text: string;
    /** In font sizes. */
    width: number;
    isBlank: boolean;
    /** Whether word spacing applies. */
    isSpaceCode: boolean;
    /** The combining form of an accent that is drawn by itself. */
    accent: string | undefined;
}
export declare const UNKNOWN = "\uFFFD";
/** A font of the file, with the glyphs that have been drawn in it so far. */
export declare class FontReader {
    #private;
    readonly index: number;
    readonly isVertical: boolean;
    /** A Type 3 font may have any unit, so its size is judged by its widths. */
    readonly scale: number;
    constructor(index: number, font?: DecodedFont, descriptor?: Dict, hasMap?: boolean, ownNames?: string[]);
    /** A font that cannot be decoded still marks where its text is. */
    static load(index: number, dict: Dict | undefined, page: PageObject): Promise<FontReader>;
    /** Calls `draw` with each glyph of a string from a content stream. */
    forEachGlyph(codes: string, draw: (glyph: Glyph) => void): void;
    describe(): Font;
}
