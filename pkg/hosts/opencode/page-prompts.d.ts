import type { Permission } from "../../generated/Permission.js";
type Ask = (permission: Permission) => Promise<void>;
/** A rule of OpenCode 1.x. The last one that matches decides. */
interface Rule {
    permission: string;
    pattern: string;
    action: string;
}
/** The parts of the client of OpenCode 1.x that give its rules. */
export interface RulesClient {
    app?: {
        agents?(): Promise<{
            data?: {
                name: string;
                permission: Rule[];
            }[];
        }>;
    };
    session?: {
        get?(request: {
            path: {
                id: string;
            };
        }): Promise<{
            data?: {
                permission?: Rule[];
            };
        }>;
    };
}
/** What OpenCode 2.x passes to the hook that may change its rules' answer. */
export interface Evaluation {
    sessionID: string;
    action: string;
    source?: {
        id?: string;
    };
    effect: string;
}
/** For one call on 1.x. Where the rules cannot be read, every URL is asked for. */
export declare function promptingOnce(ask: Ask, client: RulesClient | undefined, call: {
    agent?: string;
    sessionID?: string;
}): Ask;
/** For all calls on 2.x, whose hook runs after the rules and never sees a URL that they deny. */
export declare class PromptFilter {
    #private;
    /** The hook for the host's `evaluate` event. */
    readonly evaluate: (event: Evaluation) => void;
    promptingOnce(ask: Ask, call: {
        sessionID: string;
        id: string;
    }): Ask;
}
export {};
