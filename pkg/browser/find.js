// Looks for a browser that is built on Chromium.
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
const COMMANDS = [
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "microsoft-edge-stable",
    "brave-browser",
    "brave",
];
const LINUX_PROGRAMS = [
    "/opt/google/chrome/chrome",
    "/opt/microsoft/msedge/msedge",
    "/opt/brave.com/brave/brave",
    "/snap/bin/chromium",
];
const MACOS_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const WINDOWS_PROGRAMS = [
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
];
/** `named` is the user's choice: a path, or a command on `PATH`. */
export function findBrowser(named = null) {
    return (named === null ? usualPlaces() : placesOf(named)).find(isProgram);
}
function usualPlaces() {
    const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programFiles32 } = process.env;
    switch (process.platform) {
        case "win32":
            return inFolders([PROGRAMFILES, programFiles32, LOCALAPPDATA], WINDOWS_PROGRAMS);
        case "darwin": {
            const programs = MACOS_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`);
            const folders = ["/Applications", join(homedir(), "Applications")];
            return [...inFolders(folders, programs), ...onPath(COMMANDS)];
        }
        default:
            return [...onPath(COMMANDS), ...LINUX_PROGRAMS];
    }
}
function placesOf(named) {
    if (isAbsolute(named))
        return [named];
    return /^~[/\\]/.test(named) ? [join(homedir(), named.slice(2))] : onPath([named]);
}
function onPath(commands) {
    return inFolders(process.env.PATH?.split(delimiter) ?? [], commands);
}
/** A relative folder would be inside the project, which may hold any program. */
function inFolders(folders, programs) {
    return programs.flatMap((program) => folders.flatMap((folder) => (folder && isAbsolute(folder) ? [join(folder, program)] : [])));
}
function isProgram(path) {
    try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
    }
    catch {
        return false;
    }
}
