import type { Effect } from "../generated/Effect.js";
import type { Head } from "../generated/Head.js";
export declare class Transfer {
    #private;
    open({ url, headers, body }: Extract<Effect, {
        kind: "request";
    }>): Promise<Head>;
    /** Fewer than `minBytes` mean that the body has ended. */
    read(minBytes: number, maxBytes: number): Promise<Uint8Array[]>;
    close(): void;
}
