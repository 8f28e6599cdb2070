/** Only the core reads it. */
export type Converted = Uint8Array<ArrayBuffer>;
export type WorkerReply = {
    converted: Converted;
    heapBytes: number;
} | {
    trap: string;
};
