import type { Connection } from "./Connection.js";
import type { Method } from "./Method.js";
import type { ModelTask } from "./ModelTask.js";
import type { PageCommand } from "./PageCommand.js";
import type { Permission } from "./Permission.js";
import type { WorkOrder } from "./WorkOrder.js";
/**
 * Something that only the shim can do.
 */
export type Effect = {
    "kind": "ask";
    /**
     * What the host is asked to allow.
     */
    permission: Permission;
} | {
    "kind": "resolve";
    /**
     * The host name.
     */
    name: string;
} | {
    "kind": "request";
    /**
     * The HTTP method.
     */
    method: Method;
    /**
     * The URL, without a fragment.
     */
    url: string;
    /**
     * The names and values of the headers.
     */
    headers: Array<[string, string]>;
    /**
     * What a POST sends.
     */
    body: string | null;
    /**
     * Whether it goes through a proxy, or to which addresses.
     */
    connection: Connection;
    /**
     * Whether it must be sent even if an identical request is under way.
     */
    is_refresh: boolean;
} | {
    "kind": "read";
    /**
     * The id of the `Request`.
     */
    response: number;
    /**
     * How many bytes to wait for.
     */
    min_bytes: number;
    /**
     * The most bytes to return.
     */
    max_bytes: number;
} | {
    "kind": "reserve";
    /**
     * How much the call is about to take.
     */
    bytes: number;
} | {
    "kind": "search";
    /**
     * What to find.
     */
    query: string;
} | {
    "kind": "work";
    /**
     * The job and its body.
     */
    job: WorkOrder;
} | {
    "kind": "pause";
} | {
    "kind": "prompt";
    /**
     * The model and what it is sent.
     */
    task: ModelTask;
} | {
    "kind": "open_page";
    /**
     * The program that the options name, if they do.
     */
    browser: string | null;
    /**
     * The page to load.
     */
    url: string;
} | {
    "kind": "page";
    /**
     * The id of the `OpenPage`.
     */
    page: number;
    /**
     * What the page is to do.
     */
    command: PageCommand;
} | {
    "kind": "save";
    /**
     * `None` for our own folder in the system's temporary one.
     */
    folder: string | null;
    /**
     * The file's name, without its extension.
     */
    stem: string;
    /**
     * The extension with its dot, or nothing.
     */
    extension: string;
    /**
     * The file's content.
     */
    bytes: Uint8Array;
};
