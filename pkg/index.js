import { server } from "./hosts/opencode/v1/plugin.js";
import { setup } from "./hosts/opencode/v2.js";
export { WEBFETCH_DESCRIPTION } from "./generated/definition.js";
export { createWebfetchTool, createWebsearchTool } from "./hosts/opencode/v1/plugin.js";
export default { id: "opencode-smartfetch", server, setup };
