import type { Readable, Writable } from "node:stream";
/** Hears the events of one session, and why it ended. */
export interface Listener {
    onEvent(method: string, params: unknown): void;
    onEnd(reason: Error): void;
}
/** The session of the browser itself. */
export declare const BROWSER_SESSION = "";
/** Commands to one browser, and its events. */
export declare class Connection {
    #private;
    constructor(commands: Writable, messages: Readable, listener: Listener);
    listen(session: string, listener: Listener): void;
    send<Result = unknown>(method: string, params?: {}, session?: string): Promise<Result>;
    /** Fails the commands that a session has not answered. */
    endSession(session: string, reason: Error): void;
    end(reason: Error): void;
}
