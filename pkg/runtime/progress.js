// Tells a host how a long call is getting on.
/** A client may give up on a call that it has not heard of for a while. */
const REPEAT_MS = 2000;
export class Progress {
    #adapter;
    #timer;
    #startMs = performance.now();
    #message = "Working";
    constructor(adapter) {
        this.#adapter = adapter;
        this.#timer = setInterval(() => {
            const seconds = Math.round((performance.now() - this.#startMs) / 1000);
            void this.#send(`${this.#message} (${seconds} s)`);
        }, REPEAT_MS).unref();
    }
    report(message) {
        this.#message = message;
        this.#timer.refresh();
        void this.#send(message);
    }
    end() {
        clearInterval(this.#timer);
    }
    async #send(message) {
        try {
            await this.#adapter.progress?.(message);
        }
        catch {
            // The call is worth more than the news of it.
        }
    }
}
