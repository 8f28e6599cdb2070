import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

const PACKAGES = { 1: "opencode", 2: "@opencode/cli" };

/**
 * OpenCode's own binary. Its `.bin` launcher is a stub when install scripts are off.
 * With BUN_BE_BUN=1 it acts as the Bun that it embeds.
 * @param {1 | 2} [major]
 * @returns {string}
 */
export function opencodeBinary(major = 1) {
  const isWindows = process.platform === "win32";
  const build = `${PACKAGES[major]}-${isWindows ? "windows" : process.platform}-${process.arch}`;
  const binary = [build, `${build}-musl`]
    .map((name) => join(root, "node_modules", name, "bin", isWindows ? "opencode.exe" : "opencode"))
    .find(existsSync);
  if (!binary) throw new Error(`${build} is not installed; run npm install`);
  return binary;
}
