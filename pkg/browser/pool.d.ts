import { type BrowserProcess } from "./process.js";
/** Waits for a place for one page, which is held until `signal` is aborted. */
export declare function reservePage(signal: AbortSignal): Promise<void>;
/** The browser that is running, or else the first of `programs` that starts. */
export declare function sharedBrowser(programs: string[]): Promise<BrowserProcess>;
