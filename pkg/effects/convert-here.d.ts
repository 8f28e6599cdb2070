import type { ConvertJob } from "../generated/ConvertJob.js";
import type { Converted } from "../worker.js";
export declare function convertHere(job: ConvertJob): Promise<Converted>;
