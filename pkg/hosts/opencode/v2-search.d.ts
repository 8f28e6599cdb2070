import type { HostSearchAnswer } from "../../runtime/adapter.js";
interface Result {
    url: string;
    title?: string;
    content?: string;
    time?: {
        published?: number;
    };
}
interface Answer {
    providerID: string;
    results: Result[];
}
/** The part of the plugin's context that searches. */
export interface SearchApi {
    providers(): Promise<{
        data: {
            id: string;
            name: string;
        }[];
    }>;
    query(input: {
        query: string;
    }): Promise<{
        data: Answer;
    }>;
}
/** The tool that ours replaces. */
export interface BuiltInSearch {
    execute(input: {
        query: string;
    }, call: object): Promise<{
        output: {
            provider: string;
            results: Result[];
        };
    }>;
}
export declare function searchThroughHost(api: SearchApi, builtIn: BuiltInSearch | undefined, query: string, call: object): Promise<HostSearchAnswer>;
export {};
