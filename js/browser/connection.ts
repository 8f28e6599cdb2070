// The DevTools protocol over a browser's pipe: JSON messages, each ended by a zero byte.

import type { Readable, Writable } from "node:stream";

/** A page chooses the size of some events. This has room for the largest capture, escaped. */
const MAX_MESSAGE_BYTES = 32 << 20;

interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

/** Hears the events of one session, and why it ended. */
export interface Listener {
  onEvent(method: string, params: unknown): void;
  onEnd(reason: Error): void;
}

interface Pending {
  session: string;
  resolve(result: unknown): void;
  reject(reason: Error): void;
}

/** The session of the browser itself. */
export const BROWSER_SESSION = "";

/** Commands to one browser, and its events. */
export class Connection {
  readonly #commands: Writable;
  readonly #pending = new Map<number, Pending>();
  readonly #listeners = new Map<string, Listener>();
  #lastId = 0;
  #unfinished: Buffer[] = [];
  #unfinishedBytes = 0;

  constructor(commands: Writable, messages: Readable, listener: Listener) {
    this.#commands = commands;
    this.listen(BROWSER_SESSION, listener);
    messages.on("data", (chunk: Buffer) => this.#receive(chunk));
    // A pipe breaks only when the browser ends, and its exit says more.
    for (const pipe of [commands, messages]) pipe.on("error", () => {});
  }

  listen(session: string, listener: Listener): void {
    this.#listeners.set(session, listener);
  }

  send<Result = unknown>(method: string, params = {}, session = BROWSER_SESSION): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (!this.#listeners.has(session)) throw new Error("the browser has closed the page");
      const id = ++this.#lastId;
      this.#pending.set(id, { session, resolve, reject });
      const message = { id, method, params, sessionId: session || undefined };
      this.#commands.write(`${JSON.stringify(message)}\0`);
    });
  }

  /** Fails the commands that a session has not answered. */
  endSession(session: string, reason: Error): void {
    const listener = this.#listeners.get(session);
    this.#listeners.delete(session);
    listener?.onEnd(reason);
    for (const [id, pending] of this.#pending) {
      if (pending.session !== session) continue;
      this.#pending.delete(id);
      pending.reject(reason);
    }
  }

  end(reason: Error): void {
    for (const session of this.#listeners.keys()) this.endSession(session, reason);
  }

  #receive(chunk: Buffer): void {
    let rest = chunk;
    for (let end = rest.indexOf(0); end >= 0; end = rest.indexOf(0)) {
      this.#keep(rest.subarray(0, end));
      const [parts, isWhole] = [this.#unfinished, this.#unfinishedBytes <= MAX_MESSAGE_BYTES];
      [this.#unfinished, this.#unfinishedBytes] = [[], 0];
      if (isWhole) this.#dispatch(Buffer.concat(parts).toString());
      rest = rest.subarray(end + 1);
    }
    this.#keep(rest);
  }

  #keep(part: Buffer): void {
    this.#unfinishedBytes += part.length;
    if (this.#unfinishedBytes <= MAX_MESSAGE_BYTES) this.#unfinished.push(part);
  }

  #dispatch(json: string): void {
    let message: Message;
    try {
      message = JSON.parse(json) as Message;
    } catch {
      return this.end(new Error("the program does not speak the DevTools protocol"));
    }
    const { id = 0, sessionId = BROWSER_SESSION, method, params, result, error } = message;
    if (method) return this.#listeners.get(sessionId)?.onEvent(method, params);
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    if (error) pending?.reject(new Error(error.message));
    else pending?.resolve(result);
  }
}
