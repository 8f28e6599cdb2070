/**
 * What the page is told that a server sent.
 */
export type PageResponse = {
    status: number;
    headers: Array<[string, string]>;
    body: Uint8Array;
};
