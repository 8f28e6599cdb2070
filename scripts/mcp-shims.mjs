// Replaces the MCP library's own shims in its bundle. Those bring in a JSON Schema compiler, which
// only a server that asks its user for input needs.

export { default as process } from "node:process";

export class DefaultJsonSchemaValidator {
  /** @returns {never} */
  getValidator() {
    throw new Error("this server asks for no input");
  }
}
