import type { Fault } from "../generated/Fault.js";
/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export declare function faultOf(error: unknown): Fault;
export declare function errorWithCode(code: string, message?: string): Error;
