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
    permission: Permission;
} | {
    "kind": "resolve";
    name: string;
} | {
    "kind": "request";
    method: Method;
    url: string;
    headers: Array<[string, string]>;
    body: string | null;
} | {
    "kind": "read";
    response: number;
    min_bytes: number;
    max_bytes: number;
} | {
    "kind": "work";
    job: WorkOrder;
} | {
    "kind": "pause";
} | {
    "kind": "prompt";
    task: ModelTask;
} | {
    "kind": "open_page";
    browser: string | null;
    url: string;
} | {
    "kind": "page";
    page: number;
    command: PageCommand;
} | {
    "kind": "save";
    /**
     * `None` for our own folder in the system's temporary one.
     */
    folder: string | null;
    stem: string;
    extension: string;
    bytes: Uint8Array;
};
