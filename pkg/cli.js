#!/usr/bin/env node
// The `smartfetch` command.
import { help, readPageSize } from "./hosts/cli/flags.js";
async function main(words) {
    if (words.includes("--help") || words.includes("-h"))
        return void process.stdout.write(`${help()}\n`);
    if (words.length === 0)
        throw new Error(help());
    if (words[0] !== "mcp")
        return (await import("./hosts/cli/main.js")).printResult(words);
    const maxBytes = readPageSize(words.slice(1));
    await (await import("./hosts/mcp/server.js")).serve(maxBytes);
}
try {
    await main(process.argv.slice(2));
}
catch (error) {
    process.stderr.write(`${error instanceof Error ? error.message : String(error)}\n`);
    process.exitCode = 1;
}
