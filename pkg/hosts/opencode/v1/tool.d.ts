import type { Driver } from "../../../runtime/driver.js";
import type { ArgumentSchema } from "../../../schema.js";
import { type ToolName } from "../../../tools.js";
import { type PermissionRequest } from "../conventions.js";
import { type RulesClient } from "../page-prompts.js";
import type { SecondaryModel } from "./secondary.js";
export interface ToolContext {
    sessionID?: string;
    agent?: string;
    abort?: AbortSignal;
    ask(request: PermissionRequest): Promise<void>;
    extra?: {
        model?: {
            capabilities?: {
                input?: {
                    image?: boolean;
                    pdf?: boolean;
                };
            };
        };
    };
}
export interface ToolResult {
    title: string;
    output: string;
    metadata: Record<string, unknown>;
    attachments?: {
        type: "file";
        mime: string;
        filename: string;
        url: string;
    }[];
}
export interface Tool {
    description: string;
    args: Record<string, ArgumentSchema>;
    /** `args` is whatever the model sent: the tool validates it and applies the defaults. */
    execute(args: unknown, context: ToolContext): Promise<ToolResult>;
}
export type WebfetchTool = Tool;
export type WebsearchTool = Tool;
export interface HostConfig {
    small_model?: string;
    tool_output?: {
        max_bytes?: number;
        max_lines?: number;
    };
    agent?: Record<string, {
        model?: string;
        variant?: string;
        [setting: string]: unknown;
    } | undefined>;
}
export interface Host {
    driver: Driver;
    /** Read at each call, since later plugins add their agents to it. */
    config: HostConfig;
    secondary: SecondaryModel | undefined;
    client: RulesClient | undefined;
}
export declare function createTool(name: ToolName, host: Host): Tool;
