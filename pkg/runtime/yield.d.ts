/** What to wait for before doing more work, if this turn is used up. */
export declare function busyTurn(): Promise<void> | undefined;
