import { type ToolName } from "../../tools.js";
export declare function help(): string;
/** Values stay strings: the core converts and validates them, as it does for a model. */
export declare function readArguments(tool: ToolName, words: string[]): Record<string, string>;
export declare function readPageSize(words: string[]): number;
