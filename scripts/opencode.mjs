import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

/**
 * OpenCode's own binary. Its `.bin` launcher is a stub when install scripts are off.
 * With BUN_BE_BUN=1 it acts as the Bun that it embeds.
 * @returns {string}
 */
export function opencodeBinary() {
  const isWindows = process.platform === "win32";
  const build = `opencode-${isWindows ? "windows" : process.platform}-${process.arch}`;
  const binary = [build, `${build}-musl`]
    .map((name) => join(root, "node_modules", name, "bin", isWindows ? "opencode.exe" : "opencode"))
    .find(existsSync);
  if (!binary) throw new Error(`${build} is not installed; run npm install`);
  return binary;
}
