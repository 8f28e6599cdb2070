import type { ConvertJob } from "./ConvertJob.js";
import type { Permission } from "./Permission.js";
export type Effect = {
    "kind": "ask";
    permission: Permission;
} | {
    "kind": "request";
    url: string;
    headers: Array<[string, string]>;
} | {
    "kind": "read";
    max_bytes: number;
} | {
    "kind": "close";
} | {
    "kind": "convert";
    job: ConvertJob;
    is_quick: boolean;
} | {
    "kind": "save";
    stem: string;
    extension: string;
    bytes: Uint8Array;
};
