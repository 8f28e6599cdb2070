import type { Caller } from "../../generated/Caller.js";
import type { HostModel } from "../../generated/HostModel.js";
import type { Model } from "../../generated/Model.js";
import type { Permission } from "../../generated/Permission.js";
/** A permission in the shape of OpenCode's rules. */
export interface PermissionRequest {
    permission: string;
    patterns: string[];
    always: string[];
    metadata: Record<string, unknown>;
}
export declare function permissionRequest(asked: Permission): PermissionRequest;
/** OpenCode's errors have a tag for their name, and in 2.x one may be wrapped in another. */
export declare function isPersonalRefusal(refusal: unknown): boolean;
/** Where the host's config and its model say nothing. */
export declare function usualCaller(): Caller;
/** `small_model`, and then the models of two agents, which our options can replace. */
export declare function modelChain(small: Model | null, modelOf: (agent: string) => Model | null): HostModel[];
