#!/usr/bin/env node
// The `smartfetch` command.
import { readFileSync } from "node:fs";
import { help, readPageSize } from "./hosts/cli/flags.js";
function version() {
    const manifest = readFileSync(new URL("package.json", import.meta.url), "utf8");
    return JSON.parse(manifest).version;
}
async function main(words) {
    if (words.includes("--help"))
        return void process.stdout.write(`${help()}\n`);
    if (words.join(" ") === "--version")
        return void process.stdout.write(`${version()}\n`);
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
