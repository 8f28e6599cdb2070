import type { Effect } from "../generated/Effect.js";
/** Returns the path of the new file. */
export declare function save(file: Extract<Effect, {
    kind: "save";
}>, directory: string, signal: AbortSignal): Promise<string>;
