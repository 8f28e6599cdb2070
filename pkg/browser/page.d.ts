import type { CapturedPage } from "../generated/CapturedPage.js";
import type { Exploration } from "../generated/Exploration.js";
import type { PageActivity } from "../generated/PageActivity.js";
import type { PageResponse } from "../generated/PageResponse.js";
import type { BrowserProcess } from "./process.js";
/** A page that is loading or has loaded. */
export declare class Page {
    #private;
    private constructor();
    /** The page is closed when `signal` is aborted. */
    static open(browser: BrowserProcess, url: string, signal: AbortSignal): Promise<Page>;
    /** Waits for new requests or a new measurement. */
    watch(): Promise<PageActivity>;
    /** With no response, the request fails. A page that was navigating then stays as it is. */
    answer(requestId: string, response: PageResponse | null): Promise<void>;
    /** A step fails if the page leaves its document meanwhile. What is left is said at the capture. */
    explore(): Promise<Exploration>;
    capture(maxBytes: number): Promise<CapturedPage>;
}
