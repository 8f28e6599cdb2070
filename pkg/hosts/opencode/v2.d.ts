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
export interface PluginContext {
    options?: unknown;
    location?: {
        directory?: string;
    };
    tool: {
        transform(edit: (tools: {
            add(tool: object): void;
        }) => void): unknown;
    };
    permission: {
        assert(request: object): Promise<void>;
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
