export { allocateBytes, releaseBytes } from "./bytes.js";
/**
 * The core calls this after each 16,384 turns of any loop, and when its memory has grown. Bun can
 * terminate a worker only while it runs JavaScript.
 */
export declare function heartbeat(): void;
/** `check` may throw, which ends the core's work as a trap does. Each thread has its own. */
export declare function watchHeartbeat(check: () => void): void;
export declare function recordPanic(message: string): void;
/** A trap says only "unreachable"; the panic before it says why. */
export declare function describeTrap(error: unknown): string;
export declare function environment(name: string): string | undefined;
/** Resolves a leading `~` and every symbolic link. There is no result for a path that is not there. */
export declare function realPath(path: string): string | undefined;
