import * as definition from "./generated/definition.js";
import type { Attachment } from "./generated/Attachment.js";
import type { ArgumentsSchema } from "./schema.js";

export type ToolName = "webfetch" | "websearch";

export const TOOLS: Record<ToolName, { description: string; schema: ArgumentsSchema }> = {
  webfetch: { description: definition.WEBFETCH_DESCRIPTION, schema: definition.WEBFETCH_SCHEMA },
  websearch: { description: definition.WEBSEARCH_DESCRIPTION, schema: definition.WEBSEARCH_SCHEMA },
};

export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];

export function dataUrl({ mime, bytes }: Attachment): string {
  return `data:${mime};base64,${Buffer.from(bytes).toString("base64")}`;
}

/** A model's own id may have slashes too. */
export function splitModelId(id: string): [provider: string, model: string] {
  const slash = id.indexOf("/");
  return [id.slice(0, slash), id.slice(slash + 1)];
}
