/** Does nothing. Bun can terminate a worker only while it runs JavaScript. */
export declare function heartbeat(): void;
/** A copy into a new buffer would cost a tenth of a usual call. */
export declare function lendToJob(step: {
    effect: {
        job: {
            bytes: Uint8Array;
        };
    };
}, view: Uint8Array): void;
export declare function recordPanic(message: string): void;
/** A trap says only "unreachable"; the panic before it says why. */
export declare function describeTrap(error: unknown): string;
export declare function environment(name: string): string | undefined;
