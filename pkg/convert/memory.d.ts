/** Call with all that the job has allocated, before it uses that. May block, and may throw. */
export declare function claimMemory(bytes: number): void;
