import type * as Glue from "./generated/core.js";
export type Core = typeof Glue;
export declare function compileCore(): Promise<WebAssembly.Module>;
/** The glue holds one instance, so each instance gets its own copy of the glue. */
export declare function instantiateCore(): Promise<Core>;
