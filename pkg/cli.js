#!/usr/bin/env node
// The `smartfetch` command: the tool's arguments as flags.
import { Driver } from "./driver.js";
import { WEBFETCH_SCHEMA } from "./generated/definition.js";
const flagOf = (name) => `--${name.replaceAll("_", "-")}`;
function helpLine([name, schema]) {
    const value = schema.enum?.join("|") ?? (schema.type === "number" ? "N" : "URL");
    const usage = flagOf(name) + (schema.type === "boolean" ? "[=false]" : ` ${value}`);
    const fallback = schema.default === undefined ? "" : ` (default: ${schema.default})`;
    return `  ${usage.padEnd(30)}${schema.description}${fallback}`;
}
function help() {
    return [
        "Usage: smartfetch [flags] URL",
        "",
        "Reads a web page and prints its main content.",
        "",
        ...Object.entries(WEBFETCH_SCHEMA.properties).map(helpLine),
        `  ${"--help".padEnd(30)}Show this text`,
        "",
        "--no-FLAG is the same as --FLAG=false.",
    ].join("\n");
}
/** Values stay strings: the core converts and validates them, as it does for a model. */
function readArguments(words) {
    const args = {};
    const schemas = new Map(Object.entries(WEBFETCH_SCHEMA.properties));
    for (let word = words.shift(); word !== undefined; word = words.shift()) {
        const [, negation, flag, given] = /^--?(no-)?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
        const name = flag?.replaceAll("-", "_") ?? "url";
        const isSwitch = schemas.get(name)?.type === "boolean";
        if (!schemas.has(name) || (negation && (!isSwitch || given !== undefined))) {
            throw new Error(`Unknown flag ${word}; see smartfetch --help`);
        }
        if (name === "url" && args.url !== undefined)
            throw new Error("Give one URL at a time");
        const standsAlone = isSwitch && words[0] !== "true" && words[0] !== "false";
        const implied = negation ? "false" : standsAlone ? "true" : undefined;
        const value = flag === undefined ? word : (given ?? implied ?? words.shift());
        if (value === undefined)
            throw new Error(`${word} needs a value`);
        args[name] = value;
    }
    return args;
}
async function main(words) {
    if (words.includes("--help") || words.includes("-h"))
        return help();
    if (words.length === 0)
        throw new Error(help());
    // Typing the command is the permission.
    const caller = { ask: async () => { }, reader: { reads_images: false } };
    return (await new Driver().run(readArguments(words), caller)).output;
}
process.stdout.on("error", (error) => {
    // A reader such as `head` may leave early.
    if (error.code !== "EPIPE")
        throw error;
});
try {
    const output = await main(process.argv.slice(2));
    process.stdout.write(output.endsWith("\n") ? output : `${output}\n`);
}
catch (error) {
    process.stderr.write(`${error instanceof Error ? error.message : String(error)}\n`);
    process.exitCode = 1;
}
