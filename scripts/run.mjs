import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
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

/** The dev dependency that holds each program, where it has another name. */
const PACKAGES = new Map([
  ["tsc", "typescript"],
  ["wasm-opt", "binaryen"],
]);

/**
 * The script of a dev dependency's program. It is run with Node directly, because the launchers in
 * `node_modules/.bin` need a shell on Windows.
 * @param {string} name
 * @returns {string}
 */
function toolScript(name) {
  const folder = join(root, "node_modules", PACKAGES.get(name) ?? name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return join(folder, typeof bin === "string" ? bin : bin[name]);
}

/**
 * Runs a program of a dev dependency.
 * @param {string} name
 * @param {string[]} args
 * @returns {void}
 */
export function runTool(name, args) {
  run(process.execPath, [toolScript(name), ...args]);
}

/**
 * Like `runTool`, but other work can go on meanwhile. Rejects if the program fails.
 * @param {string} name
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function startTool(name, args) {
  const child = spawn(process.execPath, [toolScript(name), ...args], {
    cwd: root,
    stdio: "inherit",
  });
  const [status] = await once(child, "exit");
  if (status !== 0) throw new Error(`Failed: ${name} ${args.join(" ")}`);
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
  // On Windows `npm` is a batch file, which only a shell can start.
  const options = { cwd: folder, shell: process.platform === "win32" };
  run("npm", ["install", "--no-save", "--include=dev", "--no-audit", "--no-fund"], options);
  writeFileSync(stamp, lock);
}
