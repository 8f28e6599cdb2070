import { server } from "./hosts/v1.js";
export { WEBFETCH_DESCRIPTION } from "./generated/definition.js";
export { createWebfetchTool } from "./hosts/v1.js";
export default { id: "opencode-smartfetch", server };
