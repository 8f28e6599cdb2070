import type { PageRequest } from "./PageRequest.js";
import type { PageText } from "./PageText.js";
/**
 * What a page has done since it was last watched.
 */
export type PageActivity = {
    /**
     * The requests that it has made, each of which waits for an answer.
     */
    requests: Array<PageRequest>;
    /**
     * A new measurement. There are several a second, unless a script holds the page's thread.
     */
    text: PageText | null;
    /**
     * How long the page's thread had worked in all, at the latest measurement.
     */
    work_ms: number;
};
