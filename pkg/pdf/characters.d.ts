import { type DecodedFont, type FontProperties } from "./library.js";
/** Stands for a glyph whose character the font does not give. */
export declare const UNKNOWN = "\uFFFD";
/** Decodes the codes of one font. */
export declare class CharacterMap {
    #private;
    constructor(font: DecodedFont, name: string, properties: FontProperties);
    textOf(code: number): string;
}
