// What the core imports from JavaScript.

let lastPanic: string | undefined;

/** Does nothing. Bun can terminate a worker only while it runs JavaScript. */
export function heartbeat(): void {}

/** A copy into a new buffer would cost a tenth of a usual call. */
export function lendToJob(
  step: { effect: { job: { bytes: Uint8Array } } },
  view: Uint8Array,
): void {
  step.effect.job.bytes = view;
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
