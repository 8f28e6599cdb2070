/** Waits until all of `work` has settled, or `timeoutMs` have passed. */
export declare function settledOrLate(work: Promise<unknown>[], timeoutMs: number): Promise<unknown>;
