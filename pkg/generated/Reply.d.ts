import type { Fault } from "./Fault.js";
import type { Head } from "./Head.js";
export type Reply = "ok" | {
    "head": Head;
} | {
    "bytes": Uint8Array;
} | {
    "converted": Uint8Array<ArrayBuffer>;
} | {
    "saved": string;
} | {
    "fault": Fault;
};
