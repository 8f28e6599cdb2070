import type { Effect } from "../generated/Effect.js";
import type { Reply } from "../generated/Reply.js";
import type { Permission } from "../generated/Permission.js";
import type { Task } from "../generated/Task.js";
/** The effects that only a host can perform. */
export interface HostEffects {
    /** Rejects to refuse. */
    ask(permission: Permission): Promise<void>;
    /** Settles once it has cleaned up, also after `signal` has stopped it. */
    prompt?(task: Task, signal: AbortSignal): Promise<string>;
}
export declare class Effects {
    #private;
    /** What the latest refused ask threw. */
    refusal: unknown;
    constructor(host: HostEffects, directory: string);
    /** Never rejects: a failure is a reply, and the core decides what it means. */
    perform(effect: Effect): Promise<Reply>;
    /** Stops whatever is under way. Later effects start afresh. */
    stop(): void;
    cleanedUp(): Promise<void>;
}
