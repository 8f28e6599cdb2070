#!/usr/bin/env node
// The `smartfetch` command.

import { readConfig } from "./config.js";
import { Driver } from "./driver.js";
import { help, readArguments } from "./flags.js";
import type { Reader } from "./generated/Reader.js";

const TERMINAL: Reader = {
  reads_images: false,
  reads_pdfs: false,
  max_bytes: null,
  max_lines: null,
  is_command: true,
  models: null,
};

async function main(words: string[]): Promise<string> {
  if (words.includes("--help") || words.includes("-h")) return help();
  if (words.length === 0) throw new Error(help());
  const tool = words[0] === "search" ? "websearch" : "webfetch";
  const args = readArguments(tool, words.slice(tool === "websearch" ? 1 : 0));
  const driver = new Driver(readConfig({}));
  for (const problem of (await driver.settings()).problems) process.stderr.write(`${problem}\n`);
  // Typing the command is the permission.
  return (await driver.run(tool, args, { ask: async (): Promise<void> => {}, reader: TERMINAL }))
    .output;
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
