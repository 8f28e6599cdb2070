/**
 * Call with all that the job has allocated, before it uses that. May block, and may throw.
 * `otherBytes` are also in the worker, and do not count toward the job's own limit.
 */
export declare function claimMemory(bytes: number, otherBytes?: number): void;
