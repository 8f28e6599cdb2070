import { server } from "./hosts/v1/plugin.js";
import { setup } from "./hosts/v2.js";
export { WEBFETCH_DESCRIPTION } from "./generated/definition.js";
export { createWebfetchTool, createWebsearchTool } from "./hosts/v1/plugin.js";
export type { PluginInput } from "./hosts/v1/plugin.js";
export type { ToolContext, ToolResult, WebfetchTool, WebsearchTool } from "./hosts/v1/tool.js";
declare const _default: {
    id: string;
    server: typeof server;
    setup: typeof setup;
};
export default _default;
