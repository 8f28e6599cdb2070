// What the core imports from JavaScript.

let lastPanic: string | undefined;

/** Does nothing. Bun can terminate a worker only while it runs JavaScript. */
export function heartbeat(): void {}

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
