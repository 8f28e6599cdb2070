// One HTTP response, read on demand.
import { rawFetch } from "./raw-fetch.js";
export class Transfer {
    /** Whether the body has ended in the middle of its compressed stream. */
    isBrokenOff = false;
    #controller = new AbortController();
    #reader;
    #chunks;
    #isDrained = false;
    async open({ method, url, headers, body, connection }) {
        const { signal } = this.#controller;
        const post = body === null ? {} : { body };
        const init = {
            method,
            headers: Object.fromEntries(headers),
            redirect: "manual",
            signal,
        };
        const { response, codings } = await rawFetch(url, { ...init, ...post }, connection);
        this.#reader = response.body?.getReader();
        this.#chunks = { next: () => this.#read() };
        if (codings) {
            const { inflated } = await import("./inflate.js");
            this.#chunks = inflated(this.#chunks, codings, signal);
        }
        if (signal.aborted)
            this.close();
        const others = [...response.headers].filter(([name]) => name !== "content-encoding");
        const stated = codings ?? response.headers.get("content-encoding");
        if (stated)
            others.push(["content-encoding", stated]);
        return { status: response.status, headers: others };
    }
    /** `undefined` past the end of the body. */
    async next() {
        const result = await this.#chunks?.next();
        if (!result?.done)
            return result?.value;
        if (result.value === false)
            this.isBrokenOff = true;
        return undefined;
    }
    close() {
        this.#chunks?.return?.().catch(() => { });
        if (this.#isDrained)
            return;
        this.#reader?.cancel().catch(() => { });
        this.#controller.abort();
    }
    async #read() {
        const value = (await this.#reader?.read())?.value;
        if (value)
            return { value };
        this.#isDrained = true;
        return { done: true, value: undefined };
    }
}
