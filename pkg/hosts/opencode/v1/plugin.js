// The plugin for OpenCode 1.x. Its published types omit parts that we need, so the types in this
// folder describe what the host really passes.
import { configOf, readConfig } from "../../../config.js";
import { Driver } from "../../../runtime/driver.js";
import { TOOL_NAMES, TOOLS } from "../../../tools.js";
import { SecondaryModel } from "./secondary.js";
import { createTool, } from "./tool.js";
export async function server(input = {}, options) {
    const host = hostOf(input, new Driver(readConfig(options, input.directory)));
    const settings = await host.driver.settings();
    log(input, settings.problems);
    const names = TOOL_NAMES.filter((name) => settings[name]);
    return {
        tool: Object.fromEntries(names.map((name) => [name, createTool(name, host)])),
        async config(config) {
            host.config = config;
            if (settings.webfetch)
                host.secondary?.addAgent((config.agent ??= {}));
        },
        // From `args` alone the host would make every argument required. The description tells our
        // tool from one that a later plugin has put in its place.
        async "tool.definition"({ toolID }, output) {
            const tool = names.filter((name) => name === toolID).map((name) => TOOLS[name])[0];
            if (tool && output.description.includes(tool.description))
                output.jsonSchema = tool.schema;
        },
        async "experimental.chat.system.transform"({ sessionID }, { system }) {
            host.secondary?.replaceSystem(sessionID, system);
        },
    };
}
/** Makes a `webfetch` tool with a cache of its own. It reads no config file. */
export function createWebfetchTool(input, options) {
    return embedded("webfetch", input ?? {}, options);
}
/** Makes a `websearch` tool. It reads no config file. */
export function createWebsearchTool(input, options) {
    return embedded("websearch", input ?? {}, options);
}
function embedded(name, input, options) {
    const driver = new Driver(configOf(options, input.directory));
    // If the core cannot load, each call says so.
    driver.settings().then(({ problems }) => log(input, problems), () => { });
    return createTool(name, hostOf(input, driver));
}
function hostOf({ client, directory }, driver) {
    const secondary = client?.session && new SecondaryModel(client.session, directory);
    return { driver, config: {}, secondary, client };
}
/** Not awaited: the host may not answer requests until its plugins have loaded. */
function log({ client }, problems) {
    const send = async (message) => client?.app?.log({ body: { service: "opencode-smartfetch", level: "warn", message } });
    void Promise.allSettled(problems.map(send));
}
