/** Waits until all of `work` has settled, or `patienceMs` have passed. */
export declare function settledOrLate(work: Promise<unknown>[], patienceMs: number): Promise<unknown>;
