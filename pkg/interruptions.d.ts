import type { Reply } from "./generated/Reply.js";
export declare const TIMED_OUT: Reply;
/** Ends the wait for an effect at its deadline or on the host's abort, even if the work goes on. */
export declare class Interruptions {
    #private;
    constructor(signal: AbortSignal | undefined);
    race(work: Promise<Reply>, deadlineMs: number | null): Promise<Reply>;
    release(): void;
}
/** Waits until all of `work` has settled, or `patienceMs` have passed. */
export declare function settledOrLate(work: Promise<unknown>[], patienceMs: number): Promise<unknown>;
