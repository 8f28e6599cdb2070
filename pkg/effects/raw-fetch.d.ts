import type { Connection } from "../generated/Connection.js";
import type { Attempt, RawResponse } from "./attempt.js";
export declare function rawFetch(url: string, init: Attempt["init"], connection: Connection): Promise<RawResponse>;
