// One budget for the bytes that all running calls of this process hold: what they have downloaded,
// what they have sent to workers, and what came back. It is kept here and not in the core, because
// a process may have several instances of the core.

/** A call that holds no more than this is an ordinary one, and large ones must not starve it. */
const SMALL_CALL_BYTES = 4 << 20;

/** A call waits while all calls together hold more than the limit for its size. */
const LIMIT_FOR_LARGE_CALLS = 24 << 20;
const LIMIT_FOR_SMALL_CALLS = 48 << 20;

let heldBytes = 0;

/**
 * The one call that may go past the limit, up to the limits of a single call. Without it, calls
 * that each hold a part of their body would wait for one another for ever.
 */
let overdrawn: MemoryAccount | undefined;

/** Each waiting step's test for room, oldest first. */
const waiting = new Set<() => void>();

/** One call's share of the budget. */
export class MemoryAccount {
  #bytes = 0;
  #isClosed = false;

  /** Whether the call may take `bytes` more now. Past the limit, only the first to ask may. */
  hasRoom(bytes = 0): boolean {
    const limit = this.#bytes + bytes > SMALL_CALL_BYTES ? LIMIT_FOR_LARGE_CALLS : LIMIT_FOR_SMALL_CALLS;
    return this.#isClosed || heldBytes + bytes < limit || (overdrawn ??= this) === this;
  }

  /** Counts these bytes until the call ends. A negative number gives some back. */
  add(bytes: number): void {
    if (this.#isClosed) return;
    this.#bytes += bytes;
    heldBytes += bytes;
    if (bytes < 0) wakeWaiting();
  }

  /** Waits until the call has room, and then counts these bytes. */
  reserve(bytes: number, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const attempt = (): void => {
        if (!signal.aborted && !this.hasRoom(bytes)) return;
        waiting.delete(attempt);
        if (signal.aborted) return reject(new Error("cancelled"));
        this.add(bytes);
        resolve();
      };
      waiting.add(attempt);
      signal.addEventListener("abort", attempt, { once: true });
      attempt();
    });
  }

  /** Gives back all that the call held. */
  close(): void {
    heldBytes -= this.#bytes;
    this.#bytes = 0;
    this.#isClosed = true;
    if (overdrawn === this) overdrawn = undefined;
    wakeWaiting();
  }
}

function wakeWaiting(): void {
  for (const attempt of waiting) attempt();
}
