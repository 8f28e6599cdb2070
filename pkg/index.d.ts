import { server } from "./hosts/opencode/v1/plugin.js";
import { setup } from "./hosts/opencode/v2.js";
export { WEBFETCH_DESCRIPTION } from "./generated/definition.js";
export { createWebfetchTool, createWebsearchTool } from "./hosts/opencode/v1/plugin.js";
export type { PluginInput } from "./hosts/opencode/v1/plugin.js";
export type { ToolContext, ToolResult, WebfetchTool, WebsearchTool, } from "./hosts/opencode/v1/tool.js";
declare const _default: {
    id: string;
    server: typeof server;
    setup: typeof setup;
};
export default _default;
