// The tools' arguments as the command's flags.
import { parseArgs } from "node:util";
import { TOOLS } from "../../tools.js";
/** Under the size at which the common MCP clients cut a result. */
const MCP_PAGE_BYTES = 38_000;
const MIN_PAGE_BYTES = 1000;
const PAGE_SIZE = {
    max_output_bytes: { type: "number", description: "The size of a page", default: MCP_PAGE_BYTES },
};
const PLACEHOLDERS = { string: " TEXT", number: " N", array: " A,B", boolean: "[=false]" };
const kebab = (name) => name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
function helpLine([name, schema]) {
    const repeats = schema.maxItems && ` TEXT (up to ${schema.maxItems} times)`;
    const value = schema.enum ? ` ${schema.enum.join("|")}` : repeats || PLACEHOLDERS[schema.type];
    const fallback = schema.default === undefined ? "" : ` (default: ${schema.default})`;
    return `  ${`--${kebab(name)}${value}`.padEnd(38)}${schema.description}${fallback}`;
}
export function help() {
    return [
        "Usage: smartfetch [flags] URL",
        "Reads a web page and prints its main content: all of it, unless --page is given.",
        "",
        ...Object.entries(TOOLS.webfetch.schema.properties).map(helpLine),
        "",
        "Usage: smartfetch search [flags] QUERY",
        "Searches the web.",
        "",
        ...Object.entries(TOOLS.websearch.schema.properties).map(helpLine),
        "",
        "Usage: smartfetch mcp [flags]",
        "Serves both tools to an MCP client over stdio.",
        "",
        ...Object.entries(PAGE_SIZE).map(helpLine),
        "",
        "--no-FLAG is the same as --FLAG=false. --help shows this text.",
    ].join("\n");
}
/** Values stay strings: the core converts and validates them, as it does for a model. */
export function readArguments(tool, words) {
    const { properties, required } = TOOLS[tool].schema;
    const args = {};
    for (const [name = required[0] ?? "", value, isFlag] of pairs(properties, words)) {
        if (name === "url" && args.url !== undefined)
            throw new Error("Give one URL at a time");
        // A query's words need no quotes, and a list's flag may be repeated.
        const adds = name in args && (!isFlag || properties[name]?.type === "array");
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
    // A flag may also be spelled as its argument is, or with one dash.
    const args = words.map((it) => it.replace(/^--?([^-=][^=]*)/, (_, flag) => `--${kebab(flag)}`));
    let taken = -1;
    for (const token of parseArgs({ args, options, strict: false, tokens: true }).tokens) {
        const [word = "", next] = words.slice(token.index);
        if (token.kind === "positional" && token.index !== taken)
            yield [undefined, word, false];
        if (token.kind !== "option")
            continue;
        const flag = token.name.replace(/^no-/, "");
        const [name, isSwitch] = [names.get(flag), options[flag]?.type === "boolean"];
        const isNegated = flag !== token.name;
        if (name === undefined || (isNegated && (!isSwitch || token.inlineValue))) {
            throw new Error(`Unknown flag ${word}; see smartfetch --help`);
        }
        if (token.inlineValue)
            yield [name, token.value, true];
        else if (isSwitch && (isNegated || (next !== "true" && next !== "false"))) {
            yield [name, String(!isNegated), true];
        }
        else if (next === undefined)
            throw new Error(`${word} needs a value`);
        else {
            taken = token.index + 1;
            yield [name, next, true];
        }
    }
}
