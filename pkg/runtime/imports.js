// What the core imports from JavaScript.
import { realpathSync } from "node:fs";
import { homedir } from "node:os";
export { allocateBytes, releaseBytes } from "./bytes.js";
let lastPanic;
let onHeartbeat = () => { };
/**
 * The core calls this after each 16,384 turns of any loop, and when its memory has grown. Bun can
 * terminate a worker only while it runs JavaScript.
 */
export function heartbeat() {
    onHeartbeat();
}
/** `check` may throw, which ends the core's work as a trap does. Each thread has its own. */
export function watchHeartbeat(check) {
    onHeartbeat = check;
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
/** Resolves a leading `~` and every symbolic link. There is no result for a path that is not there. */
export function realPath(path) {
    try {
        return realpathSync.native(path.replace(/^~(?=$|[\\/])/, homedir));
    }
    catch {
        return undefined;
    }
}
