import type { Head } from "../generated/Head.js";
/** What the command has read. The tools' adapters never have one. */
export interface LocalFile {
    bytes: Uint8Array;
    /** What a server would say about it. */
    headers: Head["headers"];
}
/** Has what the `read` effect needs of an open response. */
export declare class LocalResponse {
    #private;
    readonly isBrokenOff = false;
    constructor(file: LocalFile);
    read(_minBytes: number, maxBytes: number): Promise<Uint8Array[]>;
    close(): void;
}
