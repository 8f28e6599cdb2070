import type { Attempt, RawResponse } from "./attempt.js";
export declare function fetchOnNode(attempt: Attempt): Promise<RawResponse>;
