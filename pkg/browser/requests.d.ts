import type { PageRequest } from "../generated/PageRequest.js";
/** <https://chromedevtools.github.io/devtools-protocol/tot/Fetch/#event-requestPaused> */
export interface PausedRequest {
    requestId: string;
    frameId: string;
    resourceType: string;
    request: {
        url: string;
        method: string;
        headers: Record<string, string>;
        hasPostData?: boolean;
        postDataEntries?: {
            bytes?: string;
        }[];
    };
}
/** A queue that holds a bounded number of bytes, whatever a page sends. */
export declare class RequestQueue {
    #private;
    constructor(topFrame: string);
    get isEmpty(): boolean;
    /** `bytes` is the size of the browser's message. */
    add({ requestId, frameId, resourceType, request }: PausedRequest, bytes: number): void;
    /** Adds a request of which only the start of the browser's message is known. */
    addOversized(start: string): void;
    take(count: number): PageRequest[];
}
