import type { PageMessage } from "../generated/PageMessage.js";
/** <https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-RemoteObject> */
export interface RemoteObject {
    type?: string;
    objectId?: string;
    value?: unknown;
    description?: string;
    subtype?: string;
    preview?: {
        properties: {
            name: string;
            value?: string;
        }[];
    };
}
/** Asks the browser for the first few members of an object. */
type Previewer = (objectId: string) => Promise<RemoteObject>;
/** The errors among a page's events, each once and up to a limit. */
export declare class ErrorLog {
    #private;
    /** Keeps the error that an event tells of, if it tells of one. */
    add(method: string, params: unknown): void;
    /** A stored message names an object only as "Object", so its members are asked for. */
    messages(preview: Previewer): Promise<PageMessage[]>;
}
export {};
