import type { Head } from "../generated/Head.js";
import { type HttpRequest } from "./transfer.js";
/** A place in a body. The chunks before it are freed once no reader has a place among them. */
interface Position {
    /** Resolves to `undefined` at the end of the body. */
    next?: Promise<{
        chunk: Uint8Array;
        after: Position;
    } | undefined>;
}
/** The transfers that another request may still join. */
export declare class Downloads {
    #private;
    open(request: HttpRequest): OpenResponse;
}
/** Reads each chunk once for all of its readers, and ends when the last has left. */
declare class SharedTransfer {
    #private;
    readonly head: Promise<Head>;
    constructor(request: HttpRequest, stopJoining: () => void);
    get isBrokenOff(): boolean;
    /** Whether it has one reader, and is too far on for another to join. */
    get isExclusive(): boolean;
    join(): void;
    /** A reader that gave up may try again, and must then get a connection of its own. */
    leave(): void;
    nextChunk(): NonNullable<Position["next"]>;
}
/** One reader of a response. */
export declare class OpenResponse {
    #private;
    /** Whether this reader has come to an end that lies in the middle of a compressed stream. */
    isBrokenOff: boolean;
    readonly head: Promise<Head>;
    constructor(transfer: SharedTransfer, start: Position);
    /** Fewer than `minBytes` mean that the body has ended. */
    read(minBytes: number, maxBytes: number): Promise<Uint8Array[]>;
    close(): void;
}
export {};
