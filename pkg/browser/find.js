// Looks for a browser that is built on Chromium.
import { accessSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, extname, isAbsolute, join } from "node:path";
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
    "/snap/bin/brave",
];
const FLATPAK_APPS = [
    "com.google.Chrome",
    "org.chromium.Chromium",
    "com.microsoft.Edge",
    "com.brave.Browser",
];
/** A file this small is a script that starts the browser. */
const MAX_LAUNCHER_BYTES = 16 << 10;
const MACOS_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const WINDOWS_PROGRAMS = [
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
];
/** The programs to try, best first. `named` is the user's choice: a path, or a command on `PATH`. */
export function findBrowsers(named = null) {
    const programs = (named === null ? usualPlaces() : placesOf(named)).filter(isProgram);
    // Every snap is a link to the same program, which tells them apart by their names.
    const identities = programs.map((path) => snapName(path) ?? realpathSync(path));
    return programs.filter((_, place) => identities.indexOf(identities[place]) === place);
}
/** A folder that a browser from Snap or Flatpak can write to. They cannot see our temporary one. */
export function containerFolder(program) {
    const snap = snapName(program);
    if (snap)
        return join(homedir(), "snap", snap, "common");
    const app = /flatpak run .*?\b(\w+(?:\.[\w-]+){2,})/.exec(launcherText(program))?.[1];
    return app && join(homedir(), ".var", "app", app, "cache");
}
/** Ubuntu's `chromium-browser` is a script that starts the snap. */
function snapName(program) {
    if (basename(realpathSync(program)) === "snap")
        return basename(program).split(".")[0];
    return /^\s*exec \S*\/snap\/bin\/([\w-]+)/m.exec(launcherText(program))?.[1];
}
function launcherText(program) {
    try {
        return statSync(program).size <= MAX_LAUNCHER_BYTES ? readFileSync(program, "utf8") : "";
    }
    catch {
        return "";
    }
}
function usualPlaces() {
    const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programFiles32 } = process.env;
    switch (process.platform) {
        case "win32":
            return [
                ...inFolders([PROGRAMFILES, programFiles32, LOCALAPPDATA], WINDOWS_PROGRAMS),
                ...onPath(WINDOWS_PROGRAMS.map((program) => basename(program))),
            ];
        case "darwin": {
            const programs = MACOS_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`);
            const folders = ["/Applications", join(homedir(), "Applications")];
            return [...inFolders(folders, programs), ...onPath(COMMANDS)];
        }
        default: {
            const data = [process.env.XDG_DATA_HOME ?? join(homedir(), ".local/share"), "/var/lib"];
            const exported = data.map((folder) => join(folder, "flatpak/exports/bin"));
            return [...onPath(COMMANDS), ...LINUX_PROGRAMS, ...inFolders(exported, FLATPAK_APPS)];
        }
    }
}
function placesOf(given) {
    const lacksExtension = process.platform === "win32" && extname(given).toLowerCase() !== ".exe";
    const named = lacksExtension ? `${given}.exe` : given;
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
