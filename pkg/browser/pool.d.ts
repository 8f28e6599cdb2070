import type { Connection } from "./connection.js";
/** Waits for a place, which is held until `signal` is aborted. */
export declare function connect(program: string, signal: AbortSignal): Promise<Connection>;
