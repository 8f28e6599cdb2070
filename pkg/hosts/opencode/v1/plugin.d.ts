import { type ToolName } from "../../../tools.js";
import type { RulesClient } from "../page-prompts.js";
import { type SessionApi } from "./secondary.js";
import { type HostConfig, type Tool, type WebfetchTool, type WebsearchTool } from "./tool.js";
export interface PluginInput {
    directory?: string;
    client?: RulesClient & {
        session?: SessionApi;
        app?: {
            log(request: {
                body: {
                    service: string;
                    level: "warn";
                    message: string;
                };
            }): unknown;
        };
    };
}
export interface Hooks {
    tool: Partial<Record<ToolName, Tool>>;
    config(config: HostConfig): Promise<void>;
    "tool.definition"(input: {
        toolID: string;
    }, output: {
        description: string;
        jsonSchema?: unknown;
    }): Promise<void>;
    "experimental.chat.system.transform"(input: {
        sessionID?: string;
    }, output: {
        system: string[];
    }): Promise<void>;
}
export declare function server(input?: PluginInput, options?: unknown): Promise<Hooks>;
/** Makes a `webfetch` tool with a cache of its own. It reads no config file. */
export declare function createWebfetchTool(input?: PluginInput, options?: unknown): WebfetchTool;
/** Makes a `websearch` tool. It reads no config file. */
export declare function createWebsearchTool(input?: PluginInput, options?: unknown): WebsearchTool;
