// Finds and reads the config files. The core parses, checks and merges them.
import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { realPath } from "./runtime/imports.js";
/** Where a folder has both files, the first is read. */
const NAMES = ["opencode-smartfetch.jsonc", "opencode-smartfetch.json"];
const MAX_FILE_MIB = 1;
const MAX_FILE_BYTES = MAX_FILE_MIB << 20;
/** What the plugin and the command start from. An embedded tool has the core's own defaults. */
const PLUGIN_DEFAULTS = { webfetch: { metadata: "auto" } };
/** Takes the options that a program passes, and reads no file. */
export function configOf(options, directory = process.cwd()) {
    return { layers: layersOf(options, "program"), problems: [], directory };
}
/** Reads the user's file, then the project's files, and puts `options` over them. */
export function readConfig(options, directory = process.cwd()) {
    const { layers, problems } = readUserConfig(PLUGIN_DEFAULTS);
    const folders = projectFolders(realPath(resolve(directory)) ?? resolve(directory));
    const [usersFile = join(userFolder(), NAMES[0])] = filesIn(userFolder());
    for (const folder of folders) {
        const configFolder = join(folder, ".opencode");
        if (configFolder === realPath(userFolder()))
            continue;
        const project = { folder, repository: folders[0] ?? folder, users_file: usersFile };
        layers.push(...readFolder(configFolder, { project }, problems));
    }
    return { layers: [...layers, ...layersOf(options, "program")], problems, directory };
}
/** Reads the user's file, and puts it over `defaults`. */
export function readUserConfig(defaults) {
    const problems = [];
    const layers = [...layersOf(defaults, "adapter"), ...readFolder(userFolder(), "user", problems)];
    return { layers, problems, directory: process.cwd() };
}
function layersOf(options, author) {
    const json = JSON.stringify(options ?? {});
    if (json === "{}")
        return [];
    return [{ source: "The plugin's options", content: { Ok: Buffer.from(json) }, author }];
}
function userFolder() {
    const { OPENCODE_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
    return resolve(OPENCODE_CONFIG_DIR || join(XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode"));
}
/** Lists the folders from the top of the repository down to `directory`, as OpenCode reads them. */
function projectFolders(directory) {
    const folders = [];
    for (let folder = directory;; folder = dirname(folder)) {
        folders.unshift(folder);
        if (existsSync(join(folder, ".git")))
            return folders;
        if (folder === dirname(folder))
            return [directory];
    }
}
/** A broken link counts as a file, and so does one in a closed folder: either may hide rules. */
function filesIn(folder) {
    return NAMES.map((name) => join(folder, name)).filter((path) => {
        try {
            return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
        }
        catch (error) {
            return error.code !== "ENOTDIR";
        }
    });
}
function readFolder(folder, author, problems) {
    const [source, other] = filesIn(folder);
    if (source === undefined)
        return [];
    if (other && existsSync(other))
        problems.push(`${other} was skipped: ${source} is read instead`);
    try {
        return [{ source, content: { Ok: readRegularFile(source) }, author }];
    }
    catch (error) {
        return [{ source, content: { Err: error.message }, author }];
    }
}
/** A repository can make its file a link to a device or a pipe, which may never end. */
function readRegularFile(path) {
    const status = statSync(path);
    if (!status.isFile())
        throw new Error("it is not a regular file");
    if (status.size > MAX_FILE_BYTES)
        throw new Error(`it is larger than ${MAX_FILE_MIB} MiB`);
    // Files such as those in /proc pass for regular and state no size, but may go on or block.
    return status.size === 0 ? new Uint8Array() : readFileSync(path);
}
