import type { PageFault } from "../generated/PageFault.js";
/**
 * pdf.js reports damage with classes of its own. The errors of the language come from code that met
 * what it did not expect, such as a method that this runtime or this version of pdf.js lacks.
 */
export declare function faultOf(error: unknown): PageFault;
