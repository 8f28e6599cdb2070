import type { ConvertJob } from "../generated/ConvertJob.js";
import type { Converted } from "../worker.js";
export declare function convertInWorker(lent: ConvertJob, signal: AbortSignal): Promise<Converted>;
