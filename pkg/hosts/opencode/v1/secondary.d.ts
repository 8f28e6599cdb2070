import type { ModelTask } from "../../../generated/ModelTask.js";
/** The client does not throw: a failure is in `error`. */
type Method<Data> = (request: object) => Promise<{
    data?: Data;
    error?: unknown;
} | undefined>;
export interface SessionApi {
    create: Method<{
        id?: string;
    }>;
    prompt: Method<{
        info?: {
            error?: unknown;
        };
        parts?: {
            type: string;
            text?: string;
        }[];
    }>;
    abort: Method<unknown>;
    delete: Method<unknown>;
}
export declare class SecondaryModel {
    #private;
    constructor(sessions: SessionApi, directory: string | undefined);
    /** Turning tools off by name would leave those of MCP servers on. */
    addAgent(agents: Record<string, unknown>): void;
    /** The host's own system prompt carries the user's AGENTS.md. */
    replaceSystem(sessionID: string | undefined, system: string[]): void;
    answer(task: ModelTask, parentID: string | undefined, signal: AbortSignal): Promise<string>;
}
export {};
