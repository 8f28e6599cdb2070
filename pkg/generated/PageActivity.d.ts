import type { PageRequest } from "./PageRequest.js";
import type { PageText } from "./PageText.js";
/**
 * What a page has done since it was last watched.
 */
export type PageActivity = {
    requests: Array<PageRequest>;
    /**
     * A new measurement. There are several a second, unless a script holds the page's thread.
     */
    text: PageText | null;
};
