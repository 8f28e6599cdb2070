/** Thrown when a page, or the whole file, needs more than it may have. */
export declare class LimitError extends Error {
}
/** The growth of this thread's heap and buffers since the file was opened. */
export declare class MemoryMeter {
    #private;
    /** It stays set, since pdf.js catches most errors and goes on. */
    isExhausted: boolean;
    constructor();
    /** Whether caches should be emptied. */
    get isTight(): boolean;
    check(wantedBytes: number): number;
}
