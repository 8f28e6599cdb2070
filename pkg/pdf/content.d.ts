import type { PageFault } from "../generated/PageFault.js";
import { FontReader } from "./fonts.js";
import { type Matrix } from "./geometry.js";
import type { PageObject, XRef } from "./library.js";
import { PathReader } from "./paths.js";
import type { StringBuilder } from "./strings.js";
/** What all the pages of a file share. */
export interface Shared {
    xref: XRef;
    fonts: FontReader[];
    /** The key is the font's object number, or its dictionary if it has none. */
    fontsByKey: Map<unknown, FontReader>;
    workLeft: number;
}
/** Reads one page. What it found before an error stays valid. */
export declare class ContentReader {
    #private;
    readonly paths: PathReader;
    /** Why some text may be missing, although reading went on. */
    fault: PageFault | null;
    /** `elements` has the structure element of each marked content's id. */
    constructor(page: PageObject, matrix: Matrix, strings: StringBuilder, shared: Shared, elements?: Map<number, number>);
    read(): Promise<void>;
}
