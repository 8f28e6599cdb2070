import type { Head } from "../generated/Head.js";
import { type HttpRequest } from "./transfer.js";
/** The transfers that another request may still join. */
export declare class Downloads {
    #private;
    open(request: HttpRequest): OpenResponse;
}
/** Keeps each chunk for the readers that are behind, and ends when the last has left. */
declare class SharedTransfer {
    #private;
    readonly head: Promise<Head>;
    constructor(request: HttpRequest, onEnd: () => void);
    /** `undefined` past the end. */
    chunk(index: number): Promise<Uint8Array | undefined>;
    get isBrokenOff(): boolean;
    join(): void;
    leave(): void;
}
/** One reader's place in a response. */
export declare class OpenResponse {
    #private;
    /** Whether this reader has come to an end that lies in the middle of a compressed stream. */
    isBrokenOff: boolean;
    readonly head: Promise<Head>;
    constructor(transfer: SharedTransfer);
    /** Fewer than `minBytes` mean that the body has ended. */
    read(minBytes: number, maxBytes: number): Promise<Uint8Array[]>;
    close(): void;
}
export {};
