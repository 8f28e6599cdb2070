import type { Job, JobOutput } from "./messages.js";
/** Starts what the first job will need, so that this overlaps with the wait for a response. */
export declare function warmWorker(): void;
/** Runs a job once a worker is free and `mayStart` is true. Its body is moved to the worker. */
export declare function runInWorker(order: Job, signal: AbortSignal, mayStart?: () => boolean): Promise<JobOutput>;
