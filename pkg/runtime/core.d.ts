import { instantiate } from "../generated/core.js";
export type Core = ReturnType<typeof instantiate>;
/** A failure is not remembered: the file may be back by the next call. */
export declare function compileCore(): Promise<WebAssembly.Module>;
export declare function instantiateCore(): Promise<Core>;
