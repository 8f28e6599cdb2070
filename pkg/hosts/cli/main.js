// Runs one call for the command line.
import { readConfig } from "../../config.js";
import { Driver } from "../../runtime/driver.js";
import { usualCaller } from "../opencode/conventions.js";
import { readInput } from "./file.js";
import { readArguments } from "./flags.js";
const CLEAR_LINE = "\r\x1b[K";
/** The exit status when the call ended well, but what it asked for was not read. */
const NOT_READ_STATUS = 2;
export async function printResult(words) {
    const { stdout, stderr } = process;
    const tool = words[0] === "search" ? "websearch" : "webfetch";
    const { json, ...args } = readArguments(tool, words.slice(tool === "websearch" ? 1 : 0));
    const { text, content, metadata, notices, is_read } = await run(tool, args);
    let output = text ?? content;
    if (json === "true")
        output = JSON.stringify({ content, metadata, notices });
    else if (text === null)
        for (const notice of notices)
            stderr.write(`${notice}\n`);
    stdout.on("error", (error) => {
        // A reader such as `head` may leave early.
        if (error.code !== "EPIPE")
            throw error;
    });
    stdout.write(output === "" || output.endsWith("\n") ? output : `${output}\n`);
    if (!is_read)
        process.exitCode = NOT_READ_STATUS;
}
async function run(tool, args) {
    const { stderr } = process;
    const file = args.url === undefined ? undefined : await readInput(args.url);
    const driver = new Driver(readConfig({}));
    for (const problem of (await driver.settings()).problems)
        stderr.write(`${problem}\n`);
    const showStatus = (text) => stderr.isTTY && stderr.write(CLEAR_LINE + text);
    const adapter = {
        // The command shows what the plugin would, so it has the same pages and providers.
        caller: {
            ...usualCaller(),
            reads_images: false,
            is_command: true,
            wants_parts: true,
            ...(file && { file_url: file.url }),
        },
        file,
        // Typing the command is the permission.
        ask: async () => { },
        progress: showStatus,
    };
    const { output } = await driver.run(tool, args, adapter).finally(() => showStatus(""));
    if (tool === "webfetch")
        return JSON.parse(output);
    return { text: output, content: output, metadata: {}, notices: [], is_read: true };
}
