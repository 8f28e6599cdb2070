import type { Drawing } from "./Drawing.js";
import type { GlyphString } from "./GlyphString.js";
import type { Overlay } from "./Overlay.js";
import type { PageFault } from "./PageFault.js";
/**
 * What a page draws, and what lies over it.
 */
export type PdfPage = {
    width: number;
    height: number;
    strings: Array<GlyphString>;
    drawing: Drawing;
    /**
     * The text of a link is its address.
     */
    links: Array<Overlay>;
    /**
     * The values of form fields, and the notes that were typed onto the page.
     */
    fields: Array<Overlay>;
    fault: PageFault | null;
};
