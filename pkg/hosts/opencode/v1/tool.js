// A tool in the shape that OpenCode 1.x takes.
import { dataUrl, TOOLS } from "../../../tools.js";
import { isPersonalRefusal, modelChain, permissionRequest, usualCaller, } from "../conventions.js";
import { promptingOnce } from "../page-prompts.js";
export function createTool(name, host) {
    return {
        description: TOOLS[name].description,
        args: TOOLS[name].schema.properties,
        async execute(args, context) {
            const { title, output, attachment } = await host.driver.run(name, args, {
                ask: promptingOnce((asked) => context.ask(permissionRequest(asked)), host.client, context),
                isPersonalRefusal,
                prompt: async (task, signal) => (await host.secondary?.answer(task, context.sessionID, signal)) ?? "",
                signal: context.abort,
                caller: callerOf(host, context),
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
function callerOf({ config, secondary }, context) {
    const input = context.extra?.model?.capabilities?.input;
    const [usual, small] = [usualCaller(), modelOf({ model: config.small_model })];
    return {
        ...usual,
        reads_images: input?.image !== false,
        document_types: input?.pdf === true ? ["application/pdf"] : [],
        max_bytes: config.tool_output?.max_bytes ?? usual.max_bytes,
        max_lines: config.tool_output?.max_lines ?? usual.max_lines,
        models: secondary ? modelChain(small, (agent) => modelOf(config.agent?.[agent])) : null,
    };
}
function modelOf(agent) {
    const variant = typeof agent?.variant === "string" ? agent.variant : null;
    return typeof agent?.model === "string" ? { id: agent.model, variant } : null;
}
