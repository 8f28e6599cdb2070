import * as definition from "./generated/definition.js";
export const TOOLS = {
    webfetch: { description: definition.WEBFETCH_DESCRIPTION, schema: definition.WEBFETCH_SCHEMA },
    websearch: { description: definition.WEBSEARCH_DESCRIPTION, schema: definition.WEBSEARCH_SCHEMA },
};
export const TOOL_NAMES = Object.keys(TOOLS);
export function dataUrl({ mime, bytes }) {
    return `data:${mime};base64,${Buffer.from(bytes).toString("base64")}`;
}
/** A model's own id may have slashes too. */
export function splitModelId(id) {
    const slash = id.indexOf("/");
    return [id.slice(0, slash), id.slice(slash + 1)];
}
