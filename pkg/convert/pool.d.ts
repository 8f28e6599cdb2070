import type { WorkOrder } from "../generated/WorkOrder.js";
import type { JobOutput } from "./messages.js";
export declare function warmWorker(): void;
/** The order's body is moved to the worker. */
export declare function runInWorker(order: WorkOrder, signal: AbortSignal): Promise<JobOutput>;
