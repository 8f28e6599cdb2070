// What the core imports from JavaScript.
let lastPanic;
/** Does nothing. Bun can terminate a worker only while it runs JavaScript. */
export function heartbeat() { }
export function recordPanic(message) {
    lastPanic = message;
}
/** A trap says only "unreachable"; the panic before it says why. */
export function describeTrap(error) {
    const message = lastPanic ?? (error instanceof Error ? error.message : String(error));
    lastPanic = undefined;
    return message;
}
