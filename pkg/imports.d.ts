/** Does nothing. Bun can terminate a worker only while it runs JavaScript. */
export declare function heartbeat(): void;
export declare function recordPanic(message: string): void;
/** A trap says only "unreachable"; the panic before it says why. */
export declare function describeTrap(error: unknown): string;
