import { FontReader } from "./fonts.js";
import { type Matrix } from "./geometry.js";
import type { PageObject, XRef } from "./library.js";
import { RuleFinder } from "./paths.js";
import type { RunBuilder } from "./runs.js";
/** What all the pages of a file share. */
export interface Shared {
    xref: XRef;
    fonts: FontReader[];
    /** By the font's object number, or by its dictionary if it has none. */
    fontsByKey: Map<unknown, FontReader>;
    workLeft: number;
}
/** Reads one page. What it found before an error stays valid. */
export declare class ContentReader {
    #private;
    readonly paths: RuleFinder;
    isDamaged: boolean;
    /** `elements` has the structure element of each marked content's id. */
    constructor(page: PageObject, matrix: Matrix, runs: RunBuilder, shared: Shared, elements?: Map<number, number>);
    read(): Promise<void>;
}
