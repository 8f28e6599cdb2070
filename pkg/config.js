// Finds and reads the config files. The core parses, checks and merges them.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
const NAMES = ["opencode-smartfetch.jsonc", "opencode-smartfetch.json"];
export function configOf(options, directory = process.cwd()) {
    const json = JSON.stringify(options ?? {});
    const layer = { source: "The plugin's options", bytes: Buffer.from(json), is_project: false };
    return { layers: json === "{}" ? [] : [layer], problems: [], directory };
}
/** The user's file, then the project's, then `options`. */
export function readConfig(options, directory) {
    const config = configOf(options, directory);
    const folders = new Set([userFolder(), ...projectFolders(resolve(config.directory))]);
    const layers = [...folders].flatMap((folder) => readFolder(folder, config.problems));
    return { ...config, layers: [...layers, ...config.layers] };
}
/** `defaults`, and then the user's file. */
export function readUserConfig(defaults) {
    const config = configOf(defaults);
    return { ...config, layers: [...config.layers, ...readFolder(userFolder(), config.problems)] };
}
function userFolder() {
    const { OPENCODE_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
    return resolve(OPENCODE_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"));
}
/** From the top of the repository down, as OpenCode reads them. */
function projectFolders(directory) {
    const folders = [];
    for (let folder = directory;; folder = dirname(folder)) {
        folders.unshift(join(folder, ".opencode"));
        if (existsSync(join(folder, ".git")))
            return folders;
        if (folder === dirname(folder))
            return folders.slice(-1);
    }
}
function readFolder(folder, problems) {
    const [source, other] = NAMES.map((name) => join(folder, name)).filter(existsSync);
    if (other)
        problems.push(`${other} was skipped: ${source} is read instead`);
    const isProject = folder !== userFolder();
    try {
        return source ? [{ source, bytes: readFileSync(source), is_project: isProject }] : [];
    }
    catch (error) {
        problems.push(`${source} was skipped: ${String(error)}`);
        return [];
    }
}
