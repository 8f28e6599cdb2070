/** Returns bytes that are still to be filled. Their buffer may be longer, and hold an earlier page. */
export declare function allocateBytes(length: number): Uint8Array<ArrayBuffer>;
/** Takes back what `allocateBytes` gave. A large buffer could otherwise wait long to be collected. */
export declare function releaseBytes({ buffer }: Uint8Array<ArrayBuffer>): void;
