import { setMaxListeners } from "node:events";
import type { Reply } from "./generated/Reply.js";

export const TIMED_OUT: Reply = { fault: "timed_out" };

/** Ends the wait for an effect at its deadline or on the host's abort, even if the work goes on. */
export class Interruptions {
  readonly #signal: AbortSignal | undefined;
  #waiting: { resolve(reply: Reply): void; reject(reason: unknown): void } | undefined;
  #timer: NodeJS.Timeout | undefined;
  #deadlineMs: number | null = null;
  readonly #onAbort = (): void => this.#waiting?.reject(this.#signal?.reason);

  constructor(signal: AbortSignal | undefined) {
    this.#signal = signal;
    // The calls of one turn share a signal, and past ten listeners Node warns on stderr.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", this.#onAbort);
  }

  race(work: Promise<Reply>, deadlineMs: number | null): Promise<Reply> {
    // Most effects of a call have the same deadline, and share a timer.
    if (deadlineMs !== this.#deadlineMs) this.#setDeadline(deadlineMs);
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      work.then(resolve, reject);
      if (this.#signal?.aborted) this.#onAbort();
    });
  }

  release(): void {
    clearTimeout(this.#timer);
    this.#signal?.removeEventListener("abort", this.#onAbort);
  }

  #setDeadline(deadlineMs: number | null): void {
    clearTimeout(this.#timer);
    this.#deadlineMs = deadlineMs;
    if (deadlineMs === null) return;
    this.#timer = setTimeout(
      () => {
        this.#deadlineMs = null;
        this.#waiting?.resolve(TIMED_OUT);
      },
      Math.max(deadlineMs - Date.now(), 1),
    );
  }
}

/** Waits until all of `work` has settled, or `patienceMs` have passed. */
export function settledOrLate(work: Promise<unknown>[], patienceMs: number): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const late = new Promise((resolve) => (timer = setTimeout(resolve, patienceMs)));
  return Promise.race([Promise.allSettled(work), late]).finally(() => clearTimeout(timer));
}
