// The adapter for OpenCode 1.x. Its published types omit parts that we need, so the types here
// describe what the host really passes.
import { Driver } from "../driver.js";
import { WEBFETCH_DESCRIPTION, WEBFETCH_SCHEMA } from "../generated/definition.js";
/** Makes a `webfetch` tool with a cache of its own. It needs nothing from the plugin's input. */
export function createWebfetchTool(_input) {
    const driver = new Driver();
    return {
        description: WEBFETCH_DESCRIPTION,
        args: WEBFETCH_SCHEMA.properties,
        async execute(args, context) {
            const { title, output, image } = await driver.run(args, {
                ask: async (permission) => context.ask({ ...permission, metadata: { url: permission.patterns.at(-1) } }),
                signal: context.abort,
                reader: { reads_images: context.extra?.model?.capabilities?.input?.image !== false },
            });
            return { title, output, metadata: {}, ...(image && { attachments: [attach(image)] }) };
        },
    };
}
function attach({ mime, filename, bytes }) {
    const url = `data:${mime};base64,${Buffer.from(bytes).toString("base64")}`;
    return { type: "file", mime, filename, url };
}
export async function server() {
    return {
        tool: { webfetch: createWebfetchTool() },
        // From `args` alone the host would make every argument required. The description tells our
        // tool from one that a later plugin has put in its place.
        async "tool.definition"({ toolID }, output) {
            if (toolID === "webfetch" && output.description.includes(WEBFETCH_DESCRIPTION)) {
                output.jsonSchema = WEBFETCH_SCHEMA;
            }
        },
    };
}
