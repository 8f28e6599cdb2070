import type { Attachment } from "./generated/Attachment.js";
import type { ArgumentsSchema } from "./schema.js";
export type ToolName = "webfetch" | "websearch";
export declare const TOOLS: Record<ToolName, {
    description: string;
    schema: ArgumentsSchema;
}>;
export declare const TOOL_NAMES: ToolName[];
export declare function dataUrl({ mime, bytes }: Attachment): string;
/** A model's own id may have slashes too. */
export declare function splitModelId(id: string): [provider: string, model: string];
