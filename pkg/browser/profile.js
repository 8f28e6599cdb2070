// The throwaway profiles, each named after the process that uses it.
import { mkdirSync, mkdtempSync, readlinkSync, rmSync } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
const PREFIX = "smartfetch-browser-";
/** The browser puts a socket some 50 bytes deep in this folder, and a socket's path has 104. */
const MAX_TEMPORARY_PATH_BYTES = 50;
export function temporaryFolder() {
    const isTooLong = Buffer.byteLength(tmpdir()) > MAX_TEMPORARY_PATH_BYTES;
    return isTooLong && process.platform !== "win32" ? "/tmp" : tmpdir();
}
export function createProfile(folder) {
    mkdirSync(folder, { recursive: true });
    return mkdtempSync(join(folder, `${PREFIX}${process.pid}-`));
}
/** Also runs while the process exits. What cannot be removed is left for a later sweep. */
export function removeProfile(profile) {
    try {
        for (const folder of [...socketFolder(profile), profile]) {
            rmSync(folder, { recursive: true, force: true, maxRetries: 2, retryDelay: 20 });
        }
    }
    catch { }
}
/** A browser that is killed leaves the folder of its socket, which lies beside the profile. */
function socketFolder(profile) {
    try {
        const name = basename(dirname(readlinkSync(join(profile, "SingletonSocket"))));
        return /^\.?(org|com)\.\w+\./.test(name) ? [join(dirname(profile), name)] : [];
    }
    catch {
        return [];
    }
}
/** Removes this user's profiles whose process has ended without doing so. */
export async function sweepProfiles(folder) {
    for (const name of await readdir(folder)) {
        const pid = name.startsWith(PREFIX) ? Number.parseInt(name.slice(PREFIX.length)) : 0;
        if (!(pid > 0) || isRunning(pid))
            continue;
        const profile = join(folder, name);
        const stats = await lstat(profile);
        const isOwn = stats.uid === (process.getuid?.() ?? stats.uid);
        if (stats.isDirectory() && isOwn)
            removeProfile(profile);
    }
}
function isRunning(pid) {
    try {
        return process.kill(pid, 0);
    }
    catch (error) {
        return error.code === "EPERM";
    }
}
