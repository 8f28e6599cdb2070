// Performs the effects of one call.
import { convertHere } from "./convert-here.js";
import { convertInWorker } from "./convert-in-worker.js";
import { save } from "./save.js";
import { Transfer } from "./transfer.js";
export class Effects {
    #transfer;
    #work;
    /** Never rejects: a failure is a reply, and the core decides what it means. */
    async perform(effect) {
        try {
            return await this.#dispatch(effect);
        }
        catch (error) {
            return { fault: { threw: describe(error) } };
        }
    }
    /** Stops whatever is under way. Later effects start afresh. */
    stop() {
        this.#transfer?.close();
        this.#work?.abort();
    }
    async #dispatch(effect) {
        switch (effect.kind) {
            case "request":
                this.#transfer?.close();
                this.#transfer = new Transfer();
                return { head: await this.#transfer.open(effect.url, effect.headers) };
            case "read":
                if (!this.#transfer)
                    throw new Error("no response is open");
                return { bytes: await this.#transfer.read(effect.max_bytes) };
            case "close":
                this.#transfer?.close();
                return "ok";
            case "convert":
                if (effect.is_quick)
                    return { converted: await convertHere(effect.job) };
                return {
                    converted: await this.#stoppable((signal) => convertInWorker(effect.job, signal)),
                };
            case "save":
                return { saved: await this.#stoppable((signal) => save(effect, signal)) };
        }
    }
    async #stoppable(work) {
        const controller = (this.#work = new AbortController());
        try {
            return await work(controller.signal);
        }
        finally {
            if (this.#work === controller)
                this.#work = undefined;
        }
    }
}
/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function describe(error) {
    if (error instanceof TypeError && error.cause instanceof Error)
        return describe(error.cause);
    const { code, message } = Object(error);
    return { code: typeof code === "string" ? code : "", message: String(message ?? error) };
}
