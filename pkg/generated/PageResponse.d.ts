/**
 * What the page is told that a server sent.
 */
export type PageResponse = {
    /**
     * The HTTP status.
     */
    status: number;
    /**
     * The headers, without those about the connection or a coding.
     */
    headers: Array<[string, string]>;
    /**
     * The whole body, decompressed.
     */
    body: Uint8Array;
};
