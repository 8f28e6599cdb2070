// Runs one call for the command line.

import { readConfig } from "../../config.js";
import type { Adapter } from "../../runtime/adapter.js";
import { Driver } from "../../runtime/driver.js";
import { usualCaller } from "../opencode/conventions.js";
import { readArguments } from "./flags.js";

const CLEAR_LINE = "\r\x1b[K";

export async function printResult(words: string[]): Promise<void> {
  const { stdout, stderr } = process;
  const tool = words[0] === "search" ? "websearch" : "webfetch";
  const args = readArguments(tool, words.slice(tool === "websearch" ? 1 : 0));
  const driver = new Driver(readConfig({}));
  for (const problem of (await driver.settings()).problems) stderr.write(`${problem}\n`);
  const showStatus = (text: string): unknown => stderr.isTTY && stderr.write(CLEAR_LINE + text);
  const adapter: Adapter = {
    // The command shows what the plugin would, so it has the same pages and providers.
    caller: { ...usualCaller(), reads_images: false, is_command: true },
    // Typing the command is the permission.
    ask: async (): Promise<void> => {},
    progress: showStatus,
  };
  const { output } = await driver.run(tool, args, adapter).finally(() => showStatus(""));
  stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave early.
    if (error.code !== "EPIPE") throw error;
  });
  stdout.write(output.endsWith("\n") ? output : `${output}\n`);
}
