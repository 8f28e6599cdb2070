/** As much of a content stream as can be decoded, and whether that is all of it. */
export declare function contentOf(stream: unknown): {
    bytes: Uint8Array;
    isWhole: boolean;
};
