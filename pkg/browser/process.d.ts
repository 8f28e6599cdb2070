import { Connection } from "./connection.js";
/** A browser that is running. */
export interface BrowserProcess {
    connection: Connection;
    stop(): void;
}
/** `onEnd` is called once, however the browser ends. */
export declare function launch(program: string, onEnd: () => void): Promise<BrowserProcess>;
