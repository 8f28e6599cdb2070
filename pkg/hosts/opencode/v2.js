// The plugin for OpenCode 2.x. The types are the parts of the host's that we use.
import { readConfig } from "../../config.js";
import { Driver } from "../../runtime/driver.js";
import { dataUrl, splitModelId, TOOL_NAMES, TOOLS } from "../../tools.js";
import { isPersonalRefusal, modelChain, permissionRequest, usualCaller } from "./conventions.js";
import { PromptFilter } from "./page-prompts.js";
import { searchThroughHost } from "./v2-search.js";
export async function setup(host) {
    const driver = new Driver(readConfig(host.options, host.location?.directory));
    const settings = await driver.settings();
    // This host gives a plugin no log.
    const metadata = settings.problems.length > 0 ? { config_problems: settings.problems } : {};
    const prompts = new PromptFilter();
    await host.permission.hook?.("evaluate", prompts.evaluate);
    const toolOf = (name, builtInSearch) => ({
        name,
        description: TOOLS[name].description,
        input: TOOLS[name].schema,
        options: { codemode: false },
        async execute(args, call) {
            const adapter = await adapterOf(host, call, builtInSearch);
            const ask = prompts.promptingOnce(adapter.ask, call);
            const { output, attachment } = await driver.run(name, args, { ...adapter, ask });
            if (!attachment)
                return { content: output, metadata };
            const file = {
                type: "file",
                mime: attachment.mime,
                name: attachment.filename,
                uri: dataUrl(attachment),
            };
            return { content: [{ type: "text", text: output }, file], metadata };
        },
    });
    await host.tool.transform((tools) => {
        const builtInSearch = tools.get?.("websearch");
        for (const name of TOOL_NAMES)
            if (settings[name])
                tools.add(toolOf(name, builtInSearch));
    });
}
async function adapterOf(host, call, builtInSearch) {
    const { websearch } = host;
    const { sessionID, agent, messageID, id, signal } = call;
    const source = { type: "tool", messageID, id };
    return {
        ask: (asked) => {
            const { permission: action, patterns: resources, always: save, metadata, } = permissionRequest(asked);
            return host.permission.assert({
                action,
                resources,
                save,
                metadata,
                sessionID,
                agent,
                source,
            });
        },
        isPersonalRefusal,
        search: websearch &&
            ((query) => searchThroughHost(websearch, builtInSearch, query, call)),
        progress: (status) => call.progress?.({ status }),
        async prompt({ model: { id: fullId, variant }, system, prompt }, stop) {
            const [providerID, modelId] = splitModelId(fullId);
            const input = {
                prompt: `${system}\n\n${prompt}`,
                model: { providerID, id: modelId, ...(variant && { variant }) },
            };
            const answer = (host.experimental?.generate ?? host.generate).text(input, { signal: stop });
            // There is nothing to clean up, so a call need not wait for a model that hangs.
            const stopped = new Promise((_, reject) => stop.addEventListener("abort", () => reject(stop.reason)));
            return (await Promise.race([answer, stopped])).text;
        },
        signal,
        caller: await callerOf(host, sessionID),
    };
}
/** What the host will not tell costs a fallback model or an attachment, and not the call. */
async function callerOf(host, sessionID) {
    const [agents, inputs] = await Promise.all([
        (async () => (await host.agent.list()).data)().catch(() => []),
        inputsOf(host, sessionID).catch(() => undefined),
    ]);
    const modelOf = (agent) => {
        const model = agents.find(({ id }) => id === agent)?.model;
        return model ? { id: `${model.providerID}/${model.id}`, variant: model.variant ?? null } : null;
    };
    return {
        ...usualCaller(),
        has_own_search: host.websearch !== undefined,
        reads_images: inputs?.includes("image") ?? true,
        document_types: inputs?.includes("pdf") ? ["application/pdf"] : [],
        // `small_model` is the title agent's model.
        models: modelChain(modelOf("title"), modelOf),
    };
}
async function inputsOf(host, sessionID) {
    const [{ model }, { data }] = await Promise.all([
        host.session.get({ sessionID }),
        host.model.list(),
    ]);
    return data.find(({ providerID, id }) => providerID === model?.providerID && id === model.id)
        ?.capabilities.input;
}
