/** Ends with whether the body was whole. */
export type Chunks = AsyncIterator<Uint8Array, boolean | undefined>;
/** Names that are no coding, such as `utf-8`, are passed over. */
export declare function inflated(body: Chunks, codings: string, signal: AbortSignal): Chunks;
