// The adapter for OpenCode 1.x. Its published types omit parts that we need, so the types here
// describe what the host really passes.

import { Driver } from "../driver.js";
import { WEBFETCH_DESCRIPTION, WEBFETCH_SCHEMA } from "../generated/definition.js";
import type { Image } from "../generated/Image.js";
import type { Permission } from "../generated/Permission.js";
import type { ArgumentSchema } from "../schema.js";

export interface ToolContext {
  abort?: AbortSignal;
  ask(request: Permission & { metadata: Record<string, unknown> }): Promise<void>;
  extra?: { model?: { capabilities?: { input?: { image?: boolean } } } };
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
  tool: { webfetch: WebfetchTool };
  "tool.definition"(
    input: { toolID: string },
    output: { description: string; jsonSchema?: unknown },
  ): Promise<void>;
}

/** Makes a `webfetch` tool with a cache of its own. It needs nothing from the plugin's input. */
export function createWebfetchTool(_input?: unknown): WebfetchTool {
  const driver = new Driver();
  return {
    description: WEBFETCH_DESCRIPTION,
    args: WEBFETCH_SCHEMA.properties,
    async execute(args: unknown, context: ToolContext): Promise<ToolResult> {
      const { title, output, image } = await driver.run(args, {
        ask: async (permission) =>
          context.ask({ ...permission, metadata: { url: permission.patterns.at(-1) } }),
        signal: context.abort,
        reader: { reads_images: context.extra?.model?.capabilities?.input?.image !== false },
      });
      return { title, output, metadata: {}, ...(image && { attachments: [attach(image)] }) };
    },
  };
}

function attach({ mime, filename, bytes }: Image): Attachment {
  const url = `data:${mime};base64,${Buffer.from(bytes).toString("base64")}`;
  return { type: "file", mime, filename, url };
}

export async function server(): Promise<Hooks> {
  return {
    tool: { webfetch: createWebfetchTool() },
    // From `args` alone the host would make every argument required. The description tells our
    // tool from one that a later plugin has put in its place.
    async "tool.definition"({ toolID }, output): Promise<void> {
      if (toolID === "webfetch" && output.description.includes(WEBFETCH_DESCRIPTION)) {
        output.jsonSchema = WEBFETCH_SCHEMA;
      }
    },
  };
}
