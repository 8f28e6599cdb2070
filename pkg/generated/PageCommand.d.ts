import type { PageResponse } from "./PageResponse.js";
/**
 * Something to do with an open page.
 */
export type PageCommand = {
    "kind": "watch";
} | {
    "kind": "answer";
    /**
     * The id of the [`PageRequest`].
     */
    request: string;
    /**
     * With no response, the request fails.
     */
    response: PageResponse | null;
} | {
    "kind": "explore";
} | {
    "kind": "capture";
    /**
     * The HTML is cut at this length.
     */
    max_bytes: number;
};
