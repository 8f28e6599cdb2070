/** Whether some call is waiting for memory that the others hold. */
export declare function isBudgetSpent(): boolean;
/** One call's share of the budget. */
export declare class MemoryAccount {
    #private;
    /** Whether the call may go on to read or convert something. */
    hasRoom(): boolean;
    /** Counts bytes that have arrived until the call ends, as far as they were not reserved. */
    add(bytes: number): void;
    /** Counts the most that a read may bring while it runs, so that many at once cannot all pass. */
    whileReading<T>(maxBytes: number, read: Promise<T>): Promise<T>;
    /** Waits until the budget has room for `bytes` that are about to arrive, and counts them. */
    reserve(bytes: number, signal: AbortSignal): Promise<void>;
    /** Gives back all that the call held. */
    close(): void;
}
