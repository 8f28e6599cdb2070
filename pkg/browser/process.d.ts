import { Connection } from "./connection.js";
import { Watchdog } from "./watchdog.js";
/** A browser that is running. */
export interface BrowserProcess {
    connection: Connection;
    watchdog: Watchdog;
    /** Resolves however the browser ends. */
    ended: Promise<void>;
    stop(): void;
}
/** Resolves once the browser answers, or rejects with its own reason for not starting. */
export declare function launch(program: string): Promise<BrowserProcess>;
