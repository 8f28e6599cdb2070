// The tools' arguments as the command's flags.
import { parseArgs } from "node:util";
import { TOOLS } from "../../tools.js";
/** Under the size at which the common MCP clients cut a result. */
const MCP_PAGE_BYTES = 38_000;
const MIN_PAGE_BYTES = 1000;
const PAGE_SIZE = {
    max_output_bytes: { type: "number", description: "The size of a page", default: MCP_PAGE_BYTES },
};
const OUTPUT = {
    json: { type: "boolean", description: "Print one object with content, metadata and notices" },
};
const PLACEHOLDERS = { string: " TEXT", number: " N", array: " A,B", boolean: "[=false]" };
const kebab = (name) => name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
function helpLine([name, schema]) {
    const repeats = schema.maxItems && ` TEXT (up to ${schema.maxItems} times)`;
    const value = schema.enum ? ` ${schema.enum.join("|")}` : repeats || PLACEHOLDERS[schema.type];
    const fallback = schema.default === undefined ? "" : ` (default: ${schema.default})`;
    return `  ${`--${kebab(name)}${value}`.padEnd(38)}${schema.description}${fallback}`;
}
function flagsOf(tool) {
    return { ...TOOLS[tool].schema.properties, ...OUTPUT };
}
export function help() {
    return [
        "Usage: smartfetch [flags] URL|PATH|-",
        "Reads a URL, a file or standard input and prints its content: all, unless --page is given.",
        "",
        ...Object.entries(flagsOf("webfetch")).map(helpLine),
        "",
        "Usage: smartfetch search [flags] QUERY",
        "Searches the web.",
        "",
        ...Object.entries(flagsOf("websearch")).map(helpLine),
        "",
        "Usage: smartfetch mcp [flags]",
        "Serves both tools to an MCP client over stdio.",
        "",
        ...Object.entries(PAGE_SIZE).map(helpLine),
        "",
        "--no-FLAG is the same as --FLAG=false. --help shows this text, and --version the version.",
        "With --no-include-metadata, notices go to stderr.",
        "The exit status is 1 after an error, and 2 if what was asked for was not read.",
    ].join("\n");
}
/** Values stay strings: the core converts and validates them, as it does for a model. */
export function readArguments(tool, words) {
    const [properties, { required }] = [flagsOf(tool), TOOLS[tool].schema];
    const args = {};
    for (const [name = required[0] ?? "", value, isFlag] of pairs(properties, words)) {
        if (name === "url" && args.url !== undefined)
            throw new Error("Give one URL or file at a time");
        // A query's words need no quotes, and a list's flag may be repeated.
        const adds = name in args && (!isFlag || properties[name]?.type === "array");
        if (name in OUTPUT && value !== "true" && value !== "false") {
            throw new Error(`--${name} must be true or false`);
        }
        args[name] = adds ? `${args[name]}${isFlag ? "\n" : " "}${value}` : value;
    }
    return args;
}
export function readPageSize(words) {
    let bytes = MCP_PAGE_BYTES;
    for (const [name, value] of pairs(PAGE_SIZE, words)) {
        if (name === undefined)
            throw new Error(`Unknown word ${value}; see smartfetch --help`);
        bytes = Number(value);
    }
    if (bytes >= MIN_PAGE_BYTES)
        return bytes;
    throw new Error(`--max-output-bytes must be a number, at least ${MIN_PAGE_BYTES}`);
}
/** Each flag's argument and value. A word that stands alone names no argument. */
function* pairs(properties, words) {
    const names = new Map(Object.keys(properties).map((name) => [kebab(name), name]));
    const options = {};
    for (const [flag, name] of names) {
        options[flag] = { type: properties[name]?.type === "boolean" ? "boolean" : "string" };
    }
    for (const token of parseArgs({ args: words, options, strict: false, tokens: true }).tokens) {
        if (token.kind === "positional")
            yield [undefined, token.value, false];
        if (token.kind !== "option")
            continue;
        const flag = token.name.replace(/^no-/, "");
        const [name, isSwitch] = [names.get(flag), options[flag]?.type === "boolean"];
        const isNegated = flag !== token.name;
        if (name === undefined || (isNegated && (!isSwitch || token.inlineValue))) {
            throw new Error(`Unknown flag ${words[token.index]}; see smartfetch --help`);
        }
        const value = token.value ?? (isSwitch ? String(!isNegated) : undefined);
        if (value === undefined)
            throw new Error(`${token.rawName} needs a value`);
        yield [name, value, true];
    }
}
