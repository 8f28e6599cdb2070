import { server } from "./hosts/v1/plugin.js";
import { setup } from "./hosts/v2.js";
export { WEBFETCH_DESCRIPTION } from "./generated/definition.js";
export { createWebfetchTool, createWebsearchTool } from "./hosts/v1/plugin.js";
export default { id: "opencode-smartfetch", server, setup };
