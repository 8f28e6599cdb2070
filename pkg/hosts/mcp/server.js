// Serves both tools to an MCP client over stdio.
import { readFileSync } from "node:fs";
import { pipeline } from "node:stream";
import { readUserConfig } from "../../config.js";
import { WEBFETCH_DESCRIPTION_WITHOUT_PROMPT } from "../../generated/definition.js";
import { ProtocolError, ProtocolErrorCode, Server, serveStdio, StdioServerTransport, } from "../../libraries/mcp.js";
import { Driver } from "../../runtime/driver.js";
import { TOOL_NAMES, TOOLS } from "../../tools.js";
import { MAX_MESSAGE_BYTES, withoutLongLines } from "./long-lines.js";
/** The user's file comes after these. */
const DEFAULT_OPTIONS = { webfetch: { metadata: "brief" } };
/** Claude Code shows a model this and the tools' names, and their descriptions only on request. */
const INSTRUCTIONS = "Reads web pages and PDFs as exact Markdown, finds passages in a page or a whole site, and searches the web.";
/** OpenCode cuts an MCP result there, as it does any other. */
const MAX_LINES = 2000;
/**
 * Clients run a read-only tool with no approval. `webfetch` is not one: it can save a file, and the
 * client's approval is the only permission that its URLs get here.
 */
const ANNOTATIONS = {
    webfetch: { readOnlyHint: false, destructiveHint: false, openWorldHint: true },
    websearch: { readOnlyHint: true, openWorldHint: true },
};
export async function serve(maxBytes) {
    // A client starts its servers in repositories that nobody has vetted, so no project's file is read.
    const driver = new Driver(readUserConfig(DEFAULT_OPTIONS));
    const settings = await driver.settings();
    for (const problem of settings.problems)
        process.stderr.write(`${problem}\n`);
    const names = TOOL_NAMES.filter((name) => settings[name]);
    const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
    const { name, version } = JSON.parse(manifest);
    const caller = {
        user_agent: name,
        reads_images: true,
        document_types: [],
        max_bytes: maxBytes,
        max_lines: MAX_LINES,
        is_command: false,
        models: null,
        search_providers: [],
        has_own_search: false,
        is_search_timeout_error: true,
    };
    serveStdio(() => {
        const offer = { capabilities: { tools: {} }, instructions: INSTRUCTIONS };
        const server = new Server({ name, version }, offer);
        server.setRequestHandler("tools/list", () => ({ tools: names.map(definitionOf) }));
        server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
            const tool = names.find((known) => known === params.name);
            if (!tool) {
                throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool ${params.name}`);
            }
            const args = withoutPrompt(params.arguments ?? {});
            return driver.run(tool, args, adapterOf(caller, mcpReq)).then(resultOf, failureOf);
        });
        return server;
    }, { transport: boundedTransport() });
}
/** Standard input and output, with an error for a message that is too large to read. */
function boundedTransport() {
    const message = `The message is over the limit of ${MAX_MESSAGE_BYTES >> 20} MiB`;
    const error = { code: ProtocolErrorCode.InvalidRequest, message };
    const input = withoutLongLines((id) => {
        // Sending fails only when the client has gone.
        transport.send({ jsonrpc: "2.0", ...(id === undefined ? {} : { id }), error }).catch(() => { });
    });
    pipeline(process.stdin, input, () => { });
    const transport = new StdioServerTransport(input);
    // Otherwise the open input would keep the process alive after the client stops reading.
    input.on("pause", () => process.stdin.destroy());
    return transport;
}
/** No client lets a server prompt a model. */
function definitionOf(name) {
    const { description, schema } = TOOLS[name];
    const offered = Object.entries(schema.properties).filter(([key]) => key !== "prompt");
    return {
        name,
        description: name === "webfetch" ? WEBFETCH_DESCRIPTION_WITHOUT_PROMPT : description,
        annotations: ANNOTATIONS[name],
        inputSchema: { ...schema, properties: Object.fromEntries(offered) },
    };
}
/** Models send `prompt` out of habit, and it makes a fair query. */
function withoutPrompt({ prompt, ...args }) {
    return args.query || !prompt ? args : { ...args, query: prompt };
}
function adapterOf(caller, request) {
    const progressToken = request["_meta"]?.progressToken;
    let count = 0;
    return {
        caller,
        signal: request.signal,
        // The client has approved the call, and has no way to be asked about its later URLs.
        ask: async () => { },
        progress: (message) => progressToken !== undefined &&
            request.notify({
                method: "notifications/progress",
                params: { progressToken, progress: ++count, message },
            }),
    };
}
/** Some clients discard the text of a result that has `structuredContent`, so none has. */
function resultOf({ output, attachment }) {
    const content = [{ type: "text", text: output }];
    if (attachment) {
        const data = Buffer.from(attachment.bytes).toString("base64");
        content.push({ type: "image", mimeType: attachment.mime, data });
    }
    return { content };
}
function failureOf(error) {
    const text = error instanceof Error ? error.message : String(error);
    return { content: [{ type: "text", text }], isError: true };
}
