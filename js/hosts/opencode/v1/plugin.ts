// The plugin for OpenCode 1.x. Its published types omit parts that we need, so the types in this
// folder describe what the host really passes.

import { configOf, readConfig } from "../../../config.js";
import { Driver } from "../../../runtime/driver.js";
import { TOOL_NAMES, type ToolName, TOOLS } from "../../../tools.js";
import type { RulesClient } from "../page-prompts.js";
import { SecondaryModel, type SessionApi } from "./secondary.js";
import {
  createTool,
  type Host,
  type HostConfig,
  type Tool,
  type WebfetchTool,
  type WebsearchTool,
} from "./tool.js";

export interface PluginInput {
  directory?: string;
  client?: RulesClient & {
    session?: SessionApi;
    app?: { log(request: { body: { service: string; level: "warn"; message: string } }): unknown };
  };
}

export interface Hooks {
  tool: Partial<Record<ToolName, Tool>>;
  config(config: HostConfig): Promise<void>;
  "tool.definition"(
    input: { toolID: string },
    output: { description: string; jsonSchema?: unknown },
  ): Promise<void>;
  "experimental.chat.system.transform"(
    input: { sessionID?: string },
    output: { system: string[] },
  ): Promise<void>;
}

export async function server(input: PluginInput = {}, options?: unknown): Promise<Hooks> {
  const host = hostOf(input, new Driver(readConfig(options, input.directory)));
  const settings = await host.driver.settings();
  log(input, settings.problems);
  const names = TOOL_NAMES.filter((name) => settings[name]);
  return {
    tool: Object.fromEntries(names.map((name) => [name, createTool(name, host)])),
    async config(config): Promise<void> {
      host.config = config;
      if (settings.webfetch) host.secondary?.addAgent((config.agent ??= {}));
    },
    // From `args` alone the host would make every argument required. The description tells our
    // tool from one that a later plugin has put in its place.
    async "tool.definition"({ toolID }, output): Promise<void> {
      const tool = names.filter((name) => name === toolID).map((name) => TOOLS[name])[0];
      if (tool && output.description.includes(tool.description)) output.jsonSchema = tool.schema;
    },
    async "experimental.chat.system.transform"({ sessionID }, { system }): Promise<void> {
      host.secondary?.replaceSystem(sessionID, system);
    },
  };
}

/** Makes a `webfetch` tool with a cache of its own. It reads no config file. */
export function createWebfetchTool(input?: PluginInput, options?: unknown): WebfetchTool {
  return embedded("webfetch", input ?? {}, options);
}

/** Makes a `websearch` tool. It reads no config file. */
export function createWebsearchTool(input?: PluginInput, options?: unknown): WebsearchTool {
  return embedded("websearch", input ?? {}, options);
}

function embedded(name: ToolName, input: PluginInput, options: unknown): Tool {
  const driver = new Driver(configOf(options, input.directory));
  // If the core cannot load, each call says so.
  driver.settings().then(
    ({ problems }) => log(input, problems),
    () => {},
  );
  return createTool(name, hostOf(input, driver));
}

function hostOf({ client, directory }: PluginInput, driver: Driver): Host {
  const secondary = client?.session && new SecondaryModel(client.session, directory);
  return { driver, config: {}, secondary, client };
}

/** Not awaited: the host may not answer requests until its plugins have loaded. */
function log({ client }: PluginInput, problems: string[]): void {
  const send = async (message: string): Promise<unknown> =>
    client?.app?.log({ body: { service: "opencode-smartfetch", level: "warn", message } });
  void Promise.allSettled(problems.map(send));
}
