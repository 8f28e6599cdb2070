import type { Effect } from "../generated/Effect.js";
import type { Head } from "../generated/Head.js";
export type HttpRequest = Extract<Effect, {
    kind: "request";
}>;
export declare class Transfer {
    #private;
    /** Whether the body has ended in the middle of its compressed stream. */
    isBrokenOff: boolean;
    open({ method, url, headers, body, connection }: HttpRequest): Promise<Head>;
    /** `undefined` past the end of the body. */
    next(): Promise<Uint8Array | undefined>;
    close(): void;
}
