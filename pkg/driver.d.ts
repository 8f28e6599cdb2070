import type { Answer } from "./generated/Answer.js";
import type { Permission } from "./generated/Permission.js";
import type { Reader } from "./generated/Reader.js";
export interface Caller {
    /** Rejects to refuse. */
    ask(permission: Permission): Promise<void>;
    signal?: AbortSignal | undefined;
    reader: Reader;
}
/** The `webfetch` tool apart from any host. Its calls share a cache. */
export declare class Driver {
    #private;
    run(args: unknown, caller: Caller): Promise<Answer>;
}
