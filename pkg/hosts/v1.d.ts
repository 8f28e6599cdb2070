import type { Permission } from "../generated/Permission.js";
import type { ArgumentSchema } from "../schema.js";
export interface ToolContext {
    abort?: AbortSignal;
    ask(request: Permission & {
        metadata: Record<string, unknown>;
    }): Promise<void>;
    extra?: {
        model?: {
            capabilities?: {
                input?: {
                    image?: boolean;
                };
            };
        };
    };
}
export interface Attachment {
    type: "file";
    mime: string;
    filename: string;
    url: string;
}
export interface ToolResult {
    title: string;
    output: string;
    metadata: Record<string, unknown>;
    attachments?: Attachment[];
}
export interface WebfetchTool {
    description: string;
    args: Record<string, ArgumentSchema>;
    /** `args` is whatever the model sent: the tool validates it and applies the defaults. */
    execute(args: unknown, context: ToolContext): Promise<ToolResult>;
}
export interface Hooks {
    tool: {
        webfetch: WebfetchTool;
    };
    "tool.definition"(input: {
        toolID: string;
    }, output: {
        description: string;
        jsonSchema?: unknown;
    }): Promise<void>;
}
/** Makes a `webfetch` tool with a cache of its own. It needs nothing from the plugin's input. */
export declare function createWebfetchTool(_input?: unknown): WebfetchTool;
export declare function server(): Promise<Hooks>;
