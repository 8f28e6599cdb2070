// The variables that a browser is started with. It runs strangers' code, so it gets only those that
// it is known to need, and none of the host's keys and tokens.
import { dirname } from "node:path";
const NEEDED = [
    /^(PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|TZDIR)$/,
    // These say where its libraries, its fonts and its sandbox are.
    /^(LD_LIBRARY_PATH|NIX_LD|NIX_LD_LIBRARY_PATH|FONTCONFIG_(FILE|PATH)|XDG_DATA_DIRS)$/,
    /^CHROME_DEVEL_SANDBOX$/,
    // Windows starts no program without these, and writes their names in any case.
    /^(SystemRoot|SystemDrive|windir|ComSpec|PathExt|Path|Temp|Tmp|UserProfile|UserName)$/i,
    /^((Local)?AppData|ProgramData|Program(Files|W6432)(\(x86\))?)$/i,
];
/** Snap and Flatpak set up their containers through the user's session. */
const NEEDED_BY_CONTAINERS = /^(XDG_RUNTIME_DIR|XDG_DATA_HOME|DBUS_SESSION_BUS_ADDRESS)$/;
export function environmentFor(profile, isInContainer) {
    const isNeeded = (name) => NEEDED.some((names) => names.test(name)) || (isInContainer && NEEDED_BY_CONTAINERS.test(name));
    return {
        ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isNeeded(name))),
        // A container has a temporary folder of its own, and cannot see ours.
        ...(!isInContainer && { TMPDIR: dirname(profile) }),
        // Crash reports and caches would otherwise go beside the user's own profile.
        XDG_CONFIG_HOME: profile,
        XDG_CACHE_HOME: profile,
    };
}
