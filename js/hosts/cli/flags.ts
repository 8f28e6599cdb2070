// The tools' arguments as the command's flags.

import type { ArgumentSchema } from "./schema.js";
import { type ToolName, TOOLS } from "./tools.js";

const PLACEHOLDERS = { string: " TEXT", number: " N", array: " A,B", boolean: "[=false]" };

const kebab = (name: string): string => name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();

function helpLine([name, schema]: [string, ArgumentSchema]): string {
  const value = schema.enum ? ` ${schema.enum.join("|")}` : PLACEHOLDERS[schema.type];
  const fallback = schema.default === undefined ? "" : ` (default: ${schema.default})`;
  return `  ${`--${kebab(name)}${value}`.padEnd(38)}${schema.description}${fallback}`;
}

export function help(): string {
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
    "--no-FLAG is the same as --FLAG=false. --help shows this text.",
  ].join("\n");
}

/** Values stay strings: the core converts and validates them, as it does for a model. */
export function readArguments(tool: ToolName, words: string[]): Record<string, string> {
  const { properties, required } = TOOLS[tool].schema;
  const args: Record<string, string> = {};
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const [, negation, flag, given] = /^--?(no-)?([^=]*)(?:=(.*))?$/s.exec(word) ?? [];
    const name =
      flag === undefined
        ? required[0]
        : Object.keys(properties).find((it) => kebab(it) === kebab(flag));
    const isSwitch = name !== undefined && properties[name]?.type === "boolean";
    if (name === undefined || (negation && (!isSwitch || given !== undefined))) {
      throw new Error(`Unknown flag ${word}; see smartfetch --help`);
    }
    if (name === "url" && args.url !== undefined) throw new Error("Give one URL at a time");
    const standsAlone = isSwitch && words[0] !== "true" && words[0] !== "false";
    const implied = negation ? "false" : standsAlone ? "true" : undefined;
    const value = flag === undefined ? word : (given ?? implied ?? words.shift());
    if (value === undefined) throw new Error(`${word} needs a value`);
    // A query's words need no quotes, and a list's flag may be repeated.
    const adds = name in args && (flag === undefined || properties[name]?.type === "array");
    args[name] = adds ? `${args[name]} ${value}` : value;
  }
  return args;
}
