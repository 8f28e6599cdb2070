import type { PageResponse } from "./PageResponse.js";
/**
 * Something to do with an open page.
 */
export type PageCommand = {
    "kind": "watch";
} | {
    "kind": "answer";
    request: string;
    response: PageResponse | null;
} | {
    "kind": "capture";
    max_bytes: number;
};
