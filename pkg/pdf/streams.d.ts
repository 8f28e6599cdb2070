/** As much of a content stream as can be decoded, and whether that is all of it. */
export declare function contentOf(stream: unknown): {
    bytes: Uint8Array;
    isWhole: boolean;
};
/** Whether the parser missed the end of an inline image, and took text operators for its data. */
export declare function hidesText(image: unknown): boolean;
