/** What to wait for before doing more work, if this turn is used up. */
export declare function busyTurn(): Promise<void> | undefined;
/**
 * Does `work` in a turn that has time left. Each waiter wakes in a callback of its own, so that the
 * promises which one has started, such as a request's, have run and are counted before the next asks.
 */
export declare function inTurn<T>(work: () => T): Promise<T>;
