// A tool in the shape that OpenCode 1.x takes.
import { dataUrl, TOOLS } from "../../tools.js";
export function createTool(name, host) {
    const subject = name === "webfetch" ? "url" : "query";
    return {
        description: TOOLS[name].description,
        args: TOOLS[name].schema.properties,
        async execute(args, context) {
            const { title, output, attachment } = await host.driver.run(name, args, {
                ask: (permission) => context.ask({ ...permission, metadata: { [subject]: permission.patterns.at(-1) } }),
                prompt: async (task, signal) => (await host.secondary?.answer(task, context.sessionID, signal)) ?? "",
                signal: context.abort,
                reader: readerOf(host, context),
            });
            if (!attachment)
                return { title, output, metadata: {} };
            const { mime, filename } = attachment;
            return {
                title,
                output,
                metadata: {},
                attachments: [{ type: "file", mime, filename, url: dataUrl(attachment) }],
            };
        },
    };
}
function readerOf({ config, secondary }, context) {
    const input = context.extra?.model?.capabilities?.input;
    const { explorer, librarian } = config.agent ?? {};
    return {
        reads_images: input?.image !== false,
        reads_pdfs: input?.pdf === true,
        max_bytes: config.tool_output?.max_bytes ?? null,
        max_lines: config.tool_output?.max_lines ?? null,
        is_command: false,
        models: secondary
            ? {
                small: modelOf({ model: config.small_model }),
                explorer: modelOf(explorer),
                librarian: modelOf(librarian),
            }
            : null,
    };
}
function modelOf(agent) {
    const variant = typeof agent?.variant === "string" ? agent.variant : null;
    return typeof agent?.model === "string" ? { id: agent.model, variant } : null;
}
