import type { Run } from "../../generated/Run.js";
import type { FontReader, Glyph } from "./fonts.js";
import { type Box } from "./geometry.js";
/** An area that leads to an address. */
export interface Link {
    box: Box;
    url: string;
}
/** What the glyphs of one string share. */
export interface Pen {
    font: FontReader;
    size: number;
    /** The unit vector along the baseline. */
    dx: number;
    dy: number;
    element: number;
    /** Whether outlines are stroked as well as filled, which imitates bold. */
    isStroked: boolean;
}
/** How much more text the page may have. */
export interface Room {
    characters: number;
    runs: number;
}
/** Takes glyphs in the order in which they are drawn. */
export declare class RunBuilder {
    #private;
    constructor(view: Box, links: Link[], room: Room);
    /** Text that is placed anew may be in the next cell of a table, however small the gap. */
    move(): void;
    add(glyph: Glyph, x: number, y: number, width: number, tracking: number, pen: Pen): void;
    finish(): Run[];
}
