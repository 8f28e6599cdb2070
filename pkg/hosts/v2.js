// The plugin for OpenCode 2.x. The types are the parts of the host's that we use.
import { readConfig } from "../config.js";
import { Driver } from "../driver.js";
import { dataUrl, splitModelId, TOOL_NAMES, TOOLS } from "../tools.js";
export async function setup(host) {
    const driver = new Driver(readConfig(host.options, host.location?.directory));
    const settings = await driver.settings();
    // This host gives a plugin no log.
    const metadata = settings.problems.length > 0 ? { config_problems: settings.problems } : {};
    const toolOf = (name) => ({
        name,
        description: TOOLS[name].description,
        input: TOOLS[name].schema,
        options: { codemode: false },
        async execute(args, call) {
            const { output, attachment } = await driver.run(name, args, await callerOf(host, call));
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
        for (const name of TOOL_NAMES)
            if (settings[name])
                tools.add(toolOf(name));
    });
}
async function callerOf(host, call) {
    const { sessionID, agent, messageID, id, signal } = call;
    const source = { type: "tool", messageID, id };
    return {
        ask: ({ permission: action, patterns: resources, always: save }) => {
            const metadata = { [action === "webfetch" ? "url" : "query"]: resources.at(-1) };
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
        reader: await readerOf(host, sessionID),
    };
}
/** What the host will not tell costs a fallback model or an attachment, and not the call. */
async function readerOf(host, sessionID) {
    const [agents, inputs] = await Promise.all([
        (async () => (await host.agent.list()).data)().catch(() => []),
        inputsOf(host, sessionID).catch(() => undefined),
    ]);
    const modelOf = (agent) => {
        const model = agents.find(({ id }) => id === agent)?.model;
        return model ? { id: `${model.providerID}/${model.id}`, variant: model.variant ?? null } : null;
    };
    return {
        reads_images: inputs?.includes("image") ?? true,
        reads_pdfs: inputs?.includes("pdf") ?? false,
        max_bytes: null,
        max_lines: null,
        is_command: false,
        // `small_model` is the title agent's model.
        models: {
            small: modelOf("title"),
            explorer: modelOf("explorer"),
            librarian: modelOf("librarian"),
        },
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
