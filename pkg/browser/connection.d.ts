import type { Readable, Writable } from "node:stream";
/** Hears the events of one session, and why it ended. */
export interface Listener {
    /** `bytes` is the size of the event's message. */
    onEvent(method: string, params: unknown, bytes: number): void;
    /** `start` is the first bytes of an event that is too large to parse. */
    onOversizedEvent?(method: string, start: string): void;
    onEnd(reason: Error): void;
}
/** The session of the browser itself. */
export declare const BROWSER_SESSION = "";
/** Commands to one browser, and its events. */
export declare class Connection {
    #private;
    /** How many chunks the browser has sent, which shows whether it is alive. */
    chunksReceived: number;
    constructor(commands: Writable, messages: Readable, listener: Listener);
    listen(session: string, listener: Listener): void;
    /** `body` becomes the parameter of that name, in base64, beside at least one other. */
    send<Result = unknown>(method: string, params?: {}, session?: string, body?: Uint8Array): Promise<Result>;
    /** The size of the bodies that the browser has yet to take in. */
    get pendingBodyBytes(): number;
    /** Fails the commands that a session has not answered. */
    endSession(session: string, reason: Error): void;
    end(reason: Error): void;
}
