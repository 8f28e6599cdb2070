import type { ConvertJob } from "./ConvertJob.js";
import type { Permission } from "./Permission.js";
import type { Task } from "./Task.js";
export type Effect = {
    "kind": "ask";
    permission: Permission;
} | {
    "kind": "resolve";
    name: string;
} | {
    "kind": "request";
    url: string;
    headers: Array<[string, string]>;
    body: string | null;
} | {
    "kind": "read";
    min_bytes: number;
    max_bytes: number;
} | {
    "kind": "close";
} | {
    "kind": "convert";
    job: ConvertJob;
    is_quick: boolean;
} | {
    "kind": "pause";
} | {
    "kind": "prompt";
    task: Task;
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
