// Tells a host how a long call is getting on.

import type { Adapter } from "./adapter.js";

/** A client may give up on a call that it has not heard of for a while. */
const REPEAT_MS = 2000;

export class Progress {
  readonly #adapter: Adapter;
  readonly #timer: NodeJS.Timeout;
  readonly #startMs = performance.now();
  #message = "Working";

  constructor(adapter: Adapter) {
    this.#adapter = adapter;
    this.#timer = setInterval(() => {
      const seconds = Math.round((performance.now() - this.#startMs) / 1000);
      void this.#send(`${this.#message} (${seconds} s)`);
    }, REPEAT_MS).unref();
  }

  report(message: string): void {
    this.#message = message;
    this.#timer.refresh();
    void this.#send(message);
  }

  end(): void {
    clearInterval(this.#timer);
  }

  async #send(message: string): Promise<void> {
    try {
      await this.#adapter.progress?.(message);
    } catch {
      // The call is worth more than the news of it.
    }
  }
}
