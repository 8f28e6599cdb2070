// Runs one call for the command line.

import { readConfig } from "../../config.js";
import { Driver } from "../../runtime/core-instance.js";
import { usualCaller } from "../opencode/conventions.js";
import { help, readArguments } from "./flags.js";

async function main(words: string[]): Promise<string> {
  if (words.includes("--help") || words.includes("-h")) return help();
  if (words.length === 0) throw new Error(help());
  const tool = words[0] === "search" ? "websearch" : "webfetch";
  const args = readArguments(tool, words.slice(tool === "websearch" ? 1 : 0));
  const driver = new Driver(readConfig({}));
  for (const problem of (await driver.settings()).problems) process.stderr.write(`${problem}\n`);
  // The command shows what the plugin would, so it has the same pages and providers.
  const caller = { ...usualCaller(), reads_images: false, is_command: true };
  // Typing the command is the permission.
  return (await driver.run(tool, args, { ask: async (): Promise<void> => {}, caller })).output;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code !== "EPIPE") throw error;
});

try {
  const output = await main(process.argv.slice(2));
  process.stdout.write(output.endsWith("\n") ? output : `${output}\n`);
} catch (error) {
  process.stderr.write(`${error instanceof Error ? error.message : String(error)}\n`);
  process.exitCode = 1;
}
