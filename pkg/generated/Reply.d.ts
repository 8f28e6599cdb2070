import type { Fault } from "./Fault.js";
import type { Head } from "./Head.js";
export type Reply = "ok" | {
    "addresses": Array<string>;
} | {
    "head": Head;
} | {
    "chunks": Uint8Array[];
} | {
    "converted": Uint8Array<ArrayBuffer>;
} | {
    "answered": string;
} | {
    "saved": string;
} | {
    "fault": Fault;
};
