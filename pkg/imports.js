// What the core imports from JavaScript.
let lastPanic;
/** Does nothing. Bun can terminate a worker only while it runs JavaScript. */
export function heartbeat() { }
/** A copy into a new buffer would cost a tenth of a usual call. */
export function lendToJob(step, view) {
    step.effect.job.bytes = view;
}
export function recordPanic(message) {
    lastPanic = message;
}
/** A trap says only "unreachable"; the panic before it says why. */
export function describeTrap(error) {
    const message = lastPanic ?? (error instanceof Error ? error.message : String(error));
    lastPanic = undefined;
    return message;
}
export function environment(name) {
    return Object.hasOwn(process.env, name) ? process.env[name] || undefined : undefined;
}
