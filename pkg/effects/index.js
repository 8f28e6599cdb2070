// Performs the effects of one call.
import dns from "node:dns/promises";
import { settledOrLate } from "../interruptions.js";
import { convertHere } from "./convert-here.js";
import { convertInWorker } from "./convert-in-worker.js";
import { save } from "./save.js";
import { Transfer } from "./transfer.js";
/** A host may exit right after a call, so a call waits this long for a prompt's clean-up. */
const CLEAN_UP_PATIENCE_MS = 5000;
export class Effects {
    /** What the latest refused ask threw. */
    refusal;
    #host;
    #directory;
    #transfer;
    #work;
    #prompts = [];
    constructor(host, directory) {
        this.#host = host;
        this.#directory = directory;
    }
    /** Never rejects: a failure is a reply, and the core decides what it means. */
    async perform(effect) {
        try {
            return await this.#dispatch(effect);
        }
        catch (error) {
            if (effect.kind === "ask")
                this.refusal = error;
            return { fault: { threw: describe(error) } };
        }
    }
    /** Stops whatever is under way. Later effects start afresh. */
    stop() {
        this.#transfer?.close();
        this.#work?.abort();
    }
    async cleanedUp() {
        if (this.#prompts.length > 0)
            await settledOrLate(this.#prompts, CLEAN_UP_PATIENCE_MS);
    }
    async #dispatch(effect) {
        switch (effect.kind) {
            case "ask":
                await this.#host.ask(effect.permission);
                return "ok";
            case "resolve":
                return {
                    addresses: (await dns.lookup(effect.name, { all: true })).map((it) => it.address),
                };
            case "request":
                this.#transfer?.close();
                this.#transfer = new Transfer();
                return { head: await this.#transfer.open(effect) };
            case "read":
                if (!this.#transfer)
                    throw new Error("no response is open");
                return { chunks: await this.#transfer.read(effect.min_bytes, effect.max_bytes) };
            case "close":
                this.#transfer?.close();
                return "ok";
            case "convert":
                if (effect.is_quick)
                    return { converted: await convertHere(effect.job) };
                return {
                    converted: await this.#stoppable((signal) => convertInWorker(effect.job, signal)),
                };
            case "pause":
                // The driver gives way between any two effects.
                return "ok";
            case "prompt":
                return { answered: await this.#stoppable((signal) => this.#prompt(effect.task, signal)) };
            case "save":
                return { saved: await this.#stoppable((signal) => save(effect, this.#directory, signal)) };
        }
    }
    #prompt(task, signal) {
        if (!this.#host.prompt)
            throw new Error("this host has no models");
        const answer = this.#host.prompt(task, signal);
        this.#prompts.push(answer);
        return answer;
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
    const { code, message, name, _tag: tag, error: wrapped, } = Object(error);
    // OpenCode's errors have a tag for their name, and in 2.x one may be wrapped in another.
    const kind = [code, Object(wrapped)["_tag"], tag, name].find((it) => typeof it === "string") ?? "";
    return { code: /^(Type)?Error$/.test(kind) ? "" : kind, message: String(message ?? error) };
}
