// What the core imports from JavaScript.

let lastPanic: string | undefined;
let onHeartbeat = (): void => {};

/**
 * The core calls this after each 16,384 turns of any loop, and when its memory has grown. Bun can
 * terminate a worker only while it runs JavaScript.
 */
export function heartbeat(): void {
  onHeartbeat();
}

/** `check` may throw, which ends the core's work as a trap does. Each thread has its own. */
export function watchHeartbeat(check: () => void): void {
  onHeartbeat = check;
}

export function recordPanic(message: string): void {
  lastPanic = message;
}

/** A trap says only "unreachable"; the panic before it says why. */
export function describeTrap(error: unknown): string {
  const message = lastPanic ?? (error instanceof Error ? error.message : String(error));
  lastPanic = undefined;
  return message;
}

export function environment(name: string): string | undefined {
  return Object.hasOwn(process.env, name) ? process.env[name] || undefined : undefined;
}
