import type { Effect } from "../generated/Effect.js";
import type { Reply } from "../generated/Reply.js";
import type { Adapter } from "../runtime/adapter.js";
import { Downloads } from "./downloads.js";
/** What the calls of one driver have in common. */
export interface SharedResources {
    /** What a relative `binary_dir` starts from. */
    directory: string;
    downloads: Downloads;
}
export declare function createResources(directory: string): SharedResources;
/** Fills `slice` with the body of the job of this effect, from `start` on. */
export type CopyBody = (effect: number, start: number, slice: Uint8Array) => void;
export declare class Effects {
    #private;
    /** What the latest refused ask threw. */
    refusal: unknown;
    constructor(adapter: Adapter, resources: SharedResources, copyBody: CopyBody, deliver: (id: number, reply: Reply) => void);
    /** A failure is a reply too, and the core decides what it means. */
    start(id: number, effect: Effect): void;
    stop(id: number): void;
    stopAll(): Promise<void>;
}
