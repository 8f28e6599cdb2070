// Performs the effects of one call, any number at a time.
import dns from "node:dns/promises";
import { runInWorker, warmWorker } from "../workers/pool.js";
import { MemoryAccount } from "../runtime/budget.js";
import { allocateBytes } from "../runtime/bytes.js";
import { settledOrLate } from "../runtime/timeout.js";
import { inTurn } from "../runtime/yield.js";
import { Downloads } from "./downloads.js";
import { faultOf } from "./fault.js";
import { LocalResponse } from "./local-file.js";
import { save } from "./save.js";
export function createResources(directory) {
    return { directory, downloads: new Downloads() };
}
/** Copying this much to fresh memory takes a few milliseconds. */
const SLICE_BYTES = 2 << 20;
/** A host may exit right after a call, so a call waits this long for a prompt's clean-up. */
const CLEAN_UP_TIMEOUT_MS = 5000;
export class Effects {
    /** What the latest refused ask threw. */
    refusal;
    #adapter;
    #resources;
    #copyBody;
    #deliver;
    /** The open responses and the work that can be stopped, each by the id of its effect. */
    #responses = new Map();
    #work = new Map();
    #prompts = [];
    #account = new MemoryAccount();
    constructor(adapter, resources, copyBody, deliver) {
        this.#adapter = adapter;
        this.#resources = resources;
        this.#copyBody = copyBody;
        this.#deliver = deliver;
    }
    /** A failure is a reply too, and the core decides what it means. */
    start(id, effect) {
        this.#perform(id, effect).then((reply) => this.#deliver(id, reply), (error) => this.#deliver(id, { fault: faultOf(error) }));
    }
    stop(id) {
        this.#responses.get(id)?.close();
        this.#responses.delete(id);
        this.#work.get(id)?.abort();
    }
    async stopAll() {
        for (const id of [...this.#responses.keys(), ...this.#work.keys()])
            this.stop(id);
        this.#account.close();
        if (this.#prompts.length > 0)
            await settledOrLate(this.#prompts, CLEAN_UP_TIMEOUT_MS);
    }
    async #perform(id, effect) {
        switch (effect.kind) {
            case "ask":
                return this.#ask(effect.permission);
            case "resolve":
                return {
                    addresses: (await dns.lookup(effect.name, { all: true })).map((it) => it.address),
                };
            case "request": {
                const { file } = this.#adapter;
                if (file) {
                    this.#responses.set(id, new LocalResponse(file));
                    return { head: { status: 200, headers: file.headers } };
                }
                const response = this.#resources.downloads.open(effect);
                this.#responses.set(id, response);
                // Whatever comes back will need a worker, which can start meanwhile.
                warmWorker();
                return { head: await response.head };
            }
            case "read":
                return this.#read(effect);
            case "reserve":
                await this.#stoppable(id, (signal) => this.#account.reserve(effect.bytes, signal));
                return "ok";
            case "work":
                return this.#stoppable(id, (signal) => this.#runJob(id, effect.job, signal));
            case "search":
                if (!this.#adapter.search)
                    throw new Error("this host has no search");
                warmWorker();
                return { searched: Buffer.from(JSON.stringify(await this.#adapter.search(effect.query))) };
            case "pause":
                // The driver gives way between any two steps.
                return "ok";
            case "prompt":
                return {
                    answered: await this.#stoppable(id, (signal) => this.#prompt(effect.task, signal)),
                };
            case "open_page": {
                // It stays until it is stopped, and its page with it.
                const controller = new AbortController();
                this.#work.set(id, controller);
                return (await import("../browser/index.js")).openPage(effect, controller.signal);
            }
            case "page": {
                const { commandPage } = await import("../browser/index.js");
                return commandPage(effect.command, this.#work.get(effect.page)?.signal);
            }
            case "save": {
                const { directory } = this.#resources;
                return { saved: await this.#stoppable(id, (signal) => save(effect, directory, signal)) };
            }
        }
    }
    async #read(effect) {
        const response = this.#responses.get(effect.response);
        if (!response)
            throw new Error("the response is closed");
        if (!this.#account.hasRoom())
            return "no_room";
        const read = response.read(effect.min_bytes, effect.max_bytes);
        const chunks = await this.#account.whileReading(effect.max_bytes, read);
        for (const chunk of chunks)
            this.#account.add(chunk.length);
        return response.isBrokenOff ? { broken_off: chunks } : { chunks };
    }
    async #runJob(id, order, signal) {
        const body = allocateBytes(order.body_bytes);
        const copyFrom = (start) => {
            signal.throwIfAborted();
            this.#copyBody(id, start, body.subarray(start, start + SLICE_BYTES));
        };
        copyFrom(0);
        for (let start = SLICE_BYTES; start < body.length; start += SLICE_BYTES) {
            await inTurn(() => copyFrom(start));
        }
        const output = await runInWorker({ ...order, body }, signal, () => this.#account.hasRoom());
        this.#account.add(output.length);
        return { worked: output };
    }
    async #ask(permission) {
        try {
            await this.#adapter.ask(permission);
            return "ok";
        }
        catch (refusal) {
            this.refusal = refusal;
            return { refused: { is_personal: this.#adapter.isPersonalRefusal?.(refusal) ?? false } };
        }
    }
    #prompt(task, signal) {
        if (!this.#adapter.prompt)
            throw new Error("this host has no models");
        const answer = this.#adapter.prompt(task, signal);
        this.#prompts.push(answer);
        return answer;
    }
    async #stoppable(id, work) {
        const controller = new AbortController();
        this.#work.set(id, controller);
        try {
            return await work(controller.signal);
        }
        finally {
            this.#work.delete(id);
        }
    }
}
