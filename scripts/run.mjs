import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the project's root, and ends this script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {void}
 */
export function run(program, args, options = {}) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status === 0) return;
  console.error(`Failed: ${program} ${args.join(" ")}${error ? `\n${error.message}` : ""}`);
  process.exit(status ?? 1);
}

/**
 * A program's output, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 * @returns {string | undefined}
 */
export function outputOf(program, args) {
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout.trim() : undefined;
}

/**
 * Runs a program of a dev dependency.
 * @param {string} name
 * @param {string[]} args
 * @returns {void}
 */
export function runTool(name, args) {
  run(join(root, "node_modules/.bin", name), args);
}

/**
 * Installs a folder's npm dependencies unless they already match its lock file.
 * @param {string} [folder]
 * @returns {void}
 */
export function installDependencies(folder = root) {
  const lock = readFileSync(join(folder, "package-lock.json"), "utf8");
  const stamp = join(folder, "node_modules/.installed-lock");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  // `npm ci` would refuse the lock file, which lists OpenCode's builds for Linux only.
  run("npm", ["install", "--no-save", "--include=dev", "--no-audit", "--no-fund"], { cwd: folder });
  writeFileSync(stamp, lock);
}
