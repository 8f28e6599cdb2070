import { server } from "./hosts/v1.js";
export { WEBFETCH_DESCRIPTION } from "./generated/definition.js";
export { createWebfetchTool } from "./hosts/v1.js";
export type { ToolContext, ToolResult, WebfetchTool } from "./hosts/v1.js";
declare const _default: {
    id: string;
    server: typeof server;
};
export default _default;
