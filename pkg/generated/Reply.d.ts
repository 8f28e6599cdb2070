import type { CapturedPage } from "./CapturedPage.js";
import type { Exploration } from "./Exploration.js";
import type { Fault } from "./Fault.js";
import type { Head } from "./Head.js";
import type { PageActivity } from "./PageActivity.js";
/**
 * The result of one effect.
 */
export type Reply = "ok" | {
    "refused": {
        /**
         * The user turned it down at the prompt, which ends a call even if it could have done
         * without that request. A rule's denial does not.
         */
        is_personal: boolean;
    };
} | {
    "addresses": Array<string>;
} | {
    "head": Head;
} | {
    "chunks": Uint8Array[];
} | {
    "broken_off": Uint8Array[];
} | "no_room" | {
    "searched": Uint8Array;
} | {
    "worked": Uint8Array<ArrayBuffer>;
} | {
    "answered": string;
} | {
    "saved": string;
} | "no_browser" | {
    "activity": PageActivity;
} | {
    "explored": Exploration;
} | {
    "captured": CapturedPage;
} | {
    "fault": Fault;
};
