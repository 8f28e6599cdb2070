import { instantiate } from "./generated/core.js";
export type Core = ReturnType<typeof instantiate>;
export declare function compileCore(): Promise<WebAssembly.Module>;
export declare function instantiateCore(): Promise<Core>;
