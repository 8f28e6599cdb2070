import type { Effect } from "../generated/Effect.js";
import type { Reply } from "../generated/Reply.js";
export type IoEffect = Exclude<Effect, {
    kind: "ask";
}>;
export declare class Effects {
    #private;
    /** Never rejects: a failure is a reply, and the core decides what it means. */
    perform(effect: IoEffect): Promise<Reply>;
    /** Stops whatever is under way. Later effects start afresh. */
    stop(): void;
}
