import { type Evaluation } from "./page-prompts.js";
import { type BuiltInSearch, type SearchApi } from "./v2-search.js";
interface ModelRef {
    providerID: string;
    id: string;
    variant?: string;
}
interface Generate {
    text(input: {
        prompt: string;
        model: ModelRef;
    }, options: {
        signal: AbortSignal;
    }): Promise<{
        text: string;
    }>;
}
interface ToolEditor {
    add(tool: object): void;
    get?(name: "websearch"): BuiltInSearch | undefined;
}
export interface PluginContext {
    options?: unknown;
    location?: {
        directory?: string;
    };
    tool: {
        transform(edit: (tools: ToolEditor) => void): unknown;
    };
    websearch?: SearchApi;
    permission: {
        assert(request: object): Promise<void>;
        hook?(name: "evaluate", listener: (event: Evaluation) => void): unknown;
    };
    agent: {
        list(): Promise<{
            data: {
                id: string;
                model?: ModelRef;
            }[];
        }>;
    };
    session: {
        get(input: {
            sessionID: string;
        }): Promise<{
            model?: ModelRef;
        }>;
    };
    model: {
        list(): Promise<{
            data: (ModelRef & {
                capabilities: {
                    input: string[];
                };
            })[];
        }>;
    };
    generate: Generate;
    experimental?: {
        generate?: Generate;
    };
}
export declare function setup(host: PluginContext): Promise<void>;
export {};
