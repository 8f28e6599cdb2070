// Finds and reads the config files. The core parses, checks and merges them.

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Layer } from "./generated/Layer.js";

const NAMES = ["opencode-smartfetch.jsonc", "opencode-smartfetch.json"];

/** What the plugin and the command start from. An embedded tool has the core's own defaults. */
const PLUGIN_DEFAULTS = { webfetch: { metadata: "auto" } };

export interface Config {
  layers: Layer[];
  /** About files that were not read. */
  problems: string[];
  /** What a relative `binary_dir` starts from. */
  directory: string;
}

export function configOf(options: unknown, directory: string = process.cwd()): Config {
  const json = JSON.stringify(options ?? {});
  const layer = { source: "The plugin's options", bytes: Buffer.from(json), is_project: false };
  return { layers: json === "{}" ? [] : [layer], problems: [], directory };
}

/** The user's file, then the project's, then `options`. */
export function readConfig(options: unknown, directory?: string): Config {
  const config = configOf(options, directory);
  const folders = new Set([userFolder(), ...projectFolders(resolve(config.directory))]);
  const layers = [...folders].flatMap((folder) => readFolder(folder, config.problems));
  return { ...config, layers: [...configOf(PLUGIN_DEFAULTS).layers, ...layers, ...config.layers] };
}

/** `defaults`, and then the user's file. */
export function readUserConfig(defaults: unknown): Config {
  const config = configOf(defaults);
  return { ...config, layers: [...config.layers, ...readFolder(userFolder(), config.problems)] };
}

function userFolder(): string {
  const { OPENCODE_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  return resolve(
    OPENCODE_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"),
  );
}

/** From the top of the repository down, as OpenCode reads them. */
function projectFolders(directory: string): string[] {
  const folders: string[] = [];
  for (let folder = directory; ; folder = dirname(folder)) {
    folders.unshift(join(folder, ".opencode"));
    if (existsSync(join(folder, ".git"))) return folders;
    if (folder === dirname(folder)) return folders.slice(-1);
  }
}

function readFolder(folder: string, problems: string[]): Layer[] {
  const [source, other] = NAMES.map((name) => join(folder, name)).filter(existsSync);
  if (other) problems.push(`${other} was skipped: ${source} is read instead`);
  const isProject = folder !== userFolder();
  try {
    return source ? [{ source, bytes: readFileSync(source), is_project: isProject }] : [];
  } catch (error) {
    problems.push(`${source} was skipped: ${String(error)}`);
    return [];
  }
}
