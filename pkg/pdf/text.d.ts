import type { FontReader } from "./fonts.js";
import { type Matrix } from "./geometry.js";
import type { StringBuilder } from "./strings.js";
/** The part of the graphics state that bears on where text is. */
export interface State {
    matrix: Matrix;
    font: FontReader;
    size: number;
    characterSpacing: number;
    wordSpacing: number;
    stretch: number;
    leading: number;
    rise: number;
    renderingMode: number;
}
/** Knows where the next glyph goes. */
export declare class TextCursor {
    #private;
    constructor(strings: StringBuilder);
    setLine(matrix: Matrix): void;
    moveLine(x: number, y: number): void;
    startReplacing(text: string): void;
    endReplacing(): void;
    /** `parts` are strings, and the adjustments between them. */
    show(parts: unknown[], state: State, element: number): void;
}
