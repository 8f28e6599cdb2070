// The DevTools protocol over a browser's pipe: JSON messages, each ended by a zero byte.
/** A page chooses the size of some events. This has room for the largest capture, escaped. */
const MAX_MESSAGE_BYTES = 32 << 20;
/** The session of the browser itself. */
export const BROWSER_SESSION = "";
/** Commands to one browser, and its events. */
export class Connection {
    #commands;
    #pending = new Map();
    #listeners = new Map();
    #lastId = 0;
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
    send(method, params = {}, session = BROWSER_SESSION) {
        return new Promise((resolve, reject) => {
            if (!this.#listeners.has(session))
                throw new Error("the browser has closed the page");
            const id = ++this.#lastId;
            this.#pending.set(id, { session, resolve, reject });
            const message = { id, method, params, sessionId: session || undefined };
            this.#commands.write(`${JSON.stringify(message)}\0`);
        });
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
    #receive(chunk) {
        let rest = chunk;
        for (let end = rest.indexOf(0); end >= 0; end = rest.indexOf(0)) {
            this.#keep(rest.subarray(0, end));
            const [parts, isWhole] = [this.#unfinished, this.#unfinishedBytes <= MAX_MESSAGE_BYTES];
            [this.#unfinished, this.#unfinishedBytes] = [[], 0];
            if (isWhole)
                this.#dispatch(Buffer.concat(parts).toString());
            rest = rest.subarray(end + 1);
        }
        this.#keep(rest);
    }
    #keep(part) {
        this.#unfinishedBytes += part.length;
        if (this.#unfinishedBytes <= MAX_MESSAGE_BYTES)
            this.#unfinished.push(part);
    }
    #dispatch(json) {
        let message;
        try {
            message = JSON.parse(json);
        }
        catch {
            return this.end(new Error("the program does not speak the DevTools protocol"));
        }
        const { id = 0, sessionId = BROWSER_SESSION, method, params, result, error } = message;
        if (method)
            return this.#listeners.get(sessionId)?.onEvent(method, params);
        const pending = this.#pending.get(id);
        this.#pending.delete(id);
        if (error)
            pending?.reject(new Error(error.message));
        else
            pending?.resolve(result);
    }
}
