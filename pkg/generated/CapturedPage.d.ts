import type { PageGaps } from "./PageGaps.js";
import type { PageMessage } from "./PageMessage.js";
/**
 * A page as it is drawn, with its shadow roots and frames in place.
 */
export type CapturedPage = {
    /**
     * The page's HTML, in UTF-8.
     */
    html: Uint8Array;
    /**
     * Whether the HTML was longer than the command allowed.
     */
    is_cut: boolean;
    /**
     * What the HTML is known to lack.
     */
    gaps: PageGaps;
    /**
     * The errors in the page's console, each once.
     */
    messages: Array<PageMessage>;
};
