// A tool in the shape that OpenCode 1.x takes.

import type { Driver } from "../../../runtime/driver.js";
import type { Model } from "../../../generated/Model.js";
import type { Caller } from "../../../generated/Caller.js";
import type { ArgumentSchema } from "../../../schema.js";
import { dataUrl, type ToolName, TOOLS } from "../../../tools.js";
import {
  isPersonalRefusal,
  modelChain,
  type PermissionRequest,
  permissionRequest,
  usualCaller,
} from "../conventions.js";
import { promptingOnce, type RulesClient } from "../page-prompts.js";
import type { SecondaryModel } from "./secondary.js";

export interface ToolContext {
  sessionID?: string;
  agent?: string;
  abort?: AbortSignal;
  ask(request: PermissionRequest): Promise<void>;
  extra?: { model?: { capabilities?: { input?: { image?: boolean; pdf?: boolean } } } };
}

export interface ToolResult {
  title: string;
  output: string;
  metadata: Record<string, unknown>;
  attachments?: { type: "file"; mime: string; filename: string; url: string }[];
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
  tool_output?: { max_bytes?: number; max_lines?: number };
  agent?: Record<
    string,
    { model?: string; variant?: string; [setting: string]: unknown } | undefined
  >;
}

export interface Host {
  driver: Driver;
  /** Read at each call, since later plugins add their agents to it. */
  config: HostConfig;
  secondary: SecondaryModel | undefined;
  client: RulesClient | undefined;
}

export function createTool(name: ToolName, host: Host): Tool {
  return {
    description: TOOLS[name].description,
    args: TOOLS[name].schema.properties,
    async execute(args: unknown, context: ToolContext): Promise<ToolResult> {
      const { title, output, attachment } = await host.driver.run(name, args, {
        ask: promptingOnce((asked) => context.ask(permissionRequest(asked)), host.client, context),
        isPersonalRefusal,
        prompt: async (task, signal) =>
          (await host.secondary?.answer(task, context.sessionID, signal)) ?? "",
        signal: context.abort,
        caller: callerOf(host, context),
      });
      if (!attachment) return { title, output, metadata: {} };
      const { mime, filename } = attachment;
      return {
        title,
        output,
        metadata: {},
        attachments: [{ type: "file", mime, filename, url: dataUrl(attachment) }],
      };
    },
  };
}

function callerOf({ config, secondary }: Host, context: ToolContext): Caller {
  const input = context.extra?.model?.capabilities?.input;
  const [usual, small] = [usualCaller(), modelOf({ model: config.small_model })];
  return {
    ...usual,
    reads_images: input?.image !== false,
    document_types: input?.pdf === true ? ["application/pdf"] : [],
    max_bytes: config.tool_output?.max_bytes ?? usual.max_bytes,
    max_lines: config.tool_output?.max_lines ?? usual.max_lines,
    models: secondary ? modelChain(small, (agent) => modelOf(config.agent?.[agent])) : null,
  };
}

function modelOf(agent: { model?: unknown; variant?: unknown } | undefined): Model | null {
  const variant = typeof agent?.variant === "string" ? agent.variant : null;
  return typeof agent?.model === "string" ? { id: agent.model, variant } : null;
}
