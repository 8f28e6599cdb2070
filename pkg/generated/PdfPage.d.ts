import type { FormField } from "./FormField.js";
import type { PageFault } from "./PageFault.js";
import type { Run } from "./Run.js";
/**
 * What a page draws, and what lies over it.
 */
export type PdfPage = {
    width: number;
    height: number;
    runs: Array<Run>;
    /**
     * The left, top, right and bottom of each thin line.
     */
    rules: Array<[number, number, number, number]>;
    links: Array<string>;
    fields: Array<FormField>;
    fault: PageFault | null;
};
