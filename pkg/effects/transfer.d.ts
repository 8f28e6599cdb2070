import type { Head } from "../generated/Head.js";
export declare class Transfer {
    #private;
    open(url: string, headers: [string, string][]): Promise<Head>;
    /** Fewer bytes than asked for mean that the body has ended. */
    read(maxBytes: number): Promise<Uint8Array>;
    close(): void;
}
