import type { Connection } from "./connection.js";
/** Checks on one browser while it has pages, or owes an answer. */
export declare class Watchdog {
    #private;
    constructor(connection: Connection, processGroup: number);
    /** Starts to watch for one page, and returns the function that ends that. */
    watch(): () => void;
    /** Why a page's process has just ended. */
    reasonForCrash(): Error;
}
