// The DevTools protocol over a browser's pipe: JSON messages, each ended by a zero byte.
import { setImmediate } from "node:timers/promises";
/** A page chooses the size of some events, and parsing a larger one would hold up the host. */
const MAX_MESSAGE_BYTES = 8 << 20;
/** So much is kept of each end of a larger message, which is where it says what it is. */
const EDGE_BYTES = 1024;
/** A body is encoded in slices of this size, a multiple of the 3 bytes that base64 takes. */
const SLICE_BYTES = 3 << 18;
/** The session of the browser itself. */
export const BROWSER_SESSION = "";
/** Commands to one browser, and its events. */
export class Connection {
    /** How many chunks the browser has sent, which shows whether it is alive. */
    chunksReceived = 0;
    #commands;
    #pending = new Map();
    #listeners = new Map();
    #lastId = 0;
    /** Settles once every command so far is in the pipe. */
    #written = Promise.resolve();
    #unfinished = [];
    #unfinishedBytes = 0;
    constructor(commands, messages, listener) {
        this.#commands = commands;
        this.listen(BROWSER_SESSION, listener);
        messages.on("data", (chunk) => this.#receive(chunk));
        // A pipe breaks only when the browser ends, and its exit says more.
        for (const pipe of [commands, messages])
            pipe.on("error", () => { });
    }
    listen(session, listener) {
        this.#listeners.set(session, listener);
    }
    /** `body` becomes the parameter of that name, in base64, beside at least one other. */
    send(method, params = {}, session = BROWSER_SESSION, body) {
        return new Promise((resolve, reject) => {
            if (!this.#listeners.has(session))
                throw new Error("the browser has closed the page");
            const id = ++this.#lastId;
            this.#pending.set(id, { session, bodyBytes: body?.length ?? 0, resolve, reject });
            const json = JSON.stringify({ id, method, sessionId: session || undefined, params });
            this.#written = this.#written.then(() => this.#write(json, body));
        });
    }
    /** The size of the bodies that the browser has yet to take in. */
    get pendingBodyBytes() {
        return [...this.#pending.values()].reduce((sum, { bodyBytes }) => sum + bodyBytes, 0);
    }
    /** Fails the commands that a session has not answered. */
    endSession(session, reason) {
        const listener = this.#listeners.get(session);
        this.#listeners.delete(session);
        listener?.onEnd(reason);
        for (const [id, pending] of this.#pending) {
            if (pending.session !== session)
                continue;
            this.#pending.delete(id);
            pending.reject(reason);
        }
    }
    end(reason) {
        for (const session of this.#listeners.keys())
            this.endSession(session, reason);
    }
    async #write(json, body) {
        if (!body)
            return void this.#commands.write(`${json}\0`);
        // The message ends with the braces of `params` and of itself, and the body goes before them.
        this.#commands.write(`${json.slice(0, -2)},"body":"`);
        const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
        for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
            if (start > 0)
                await setImmediate();
            const slice = bytes.toString("base64", start, start + SLICE_BYTES);
            // Slices that queued up for a slow browser would be joined and sent in one long step.
            await new Promise((resolve) => this.#commands.write(slice, resolve));
        }
        this.#commands.write('"}}\0');
    }
    #receive(chunk) {
        this.chunksReceived++;
        let rest = chunk;
        for (let end = rest.indexOf(0); end >= 0; end = rest.indexOf(0)) {
            this.#keep(rest.subarray(0, end));
            const [json, bytes] = [Buffer.concat(this.#unfinished).toString(), this.#unfinishedBytes];
            [this.#unfinished, this.#unfinishedBytes] = [[], 0];
            if (bytes <= MAX_MESSAGE_BYTES)
                this.#dispatch(json, bytes);
            else
                this.#dispatchOversized(json);
            rest = rest.subarray(end + 1);
        }
        this.#keep(rest);
    }
    #keep(part) {
        this.#unfinishedBytes += part.length;
        this.#unfinished.push(part);
        if (this.#unfinishedBytes <= MAX_MESSAGE_BYTES)
            return;
        const kept = Buffer.concat(this.#unfinished);
        this.#unfinished = [Buffer.concat([kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)])];
    }
    #dispatch(json, bytes) {
        let message;
        try {
            message = JSON.parse(json);
        }
        catch {
            return this.end(new Error("the program does not speak the DevTools protocol"));
        }
        const { id = 0, sessionId = BROWSER_SESSION, method, params, result, error } = message;
        if (method)
            return this.#listeners.get(sessionId)?.onEvent(method, params, bytes);
        const pending = this.#pending.get(id);
        this.#pending.delete(id);
        if (error)
            pending?.reject(new Error(error.message));
        else
            pending?.resolve(result);
    }
    #dispatchOversized(edges) {
        const [, id, method] = /^\{"(?:id":(\d+)|method":"([\w.]+)")/.exec(edges) ?? [];
        const session = /"sessionId":"(\w+)"\}$/.exec(edges)?.[1] ?? BROWSER_SESSION;
        if (method)
            this.#listeners.get(session)?.onOversizedEvent?.(method, edges.slice(0, EDGE_BYTES));
        this.#pending.get(Number(id))?.reject(new Error("the browser's reply is too large"));
        this.#pending.delete(Number(id));
    }
}
