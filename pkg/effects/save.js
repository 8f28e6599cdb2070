import { randomUUID } from "node:crypto";
import { chmod, link, lstat, mkdir, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
/** Returns the path of the new file. */
export async function save(file, directory, signal) {
    const folder = await (file.folder === null
        ? privateFolder()
        : chosenFolder(file.folder, directory));
    // A hard link gives the whole file its name at once, and fails on any name that is taken.
    const draft = join(folder, `.${randomUUID()}.part`);
    try {
        await writeFile(draft, file.bytes, { flag: "wx", mode: 0o600, signal });
        for (let copy = 0;; copy++) {
            signal.throwIfAborted();
            const path = join(folder, `${file.stem}${copy ? `-${copy}` : ""}${file.extension}`);
            try {
                await link(draft, path);
                return path;
            }
            catch (error) {
                if (error.code !== "EEXIST")
                    throw error;
            }
        }
    }
    finally {
        await rm(draft, { force: true });
    }
}
async function chosenFolder(path, directory) {
    const folder = resolve(directory, path.replace(/^~(?=$|[/\\])/, homedir));
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return folder;
}
/** The temporary folder is shared, so another user may have made ours first. */
async function privateFolder() {
    const folder = join(tmpdir(), "opencode-smartfetch");
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const status = await lstat(folder);
    if (!status.isDirectory())
        throw new Error(`${folder} is a symbolic link, not a folder`);
    const user = process.getuid?.();
    if (user === undefined)
        return folder;
    if (status.uid !== user)
        throw new Error(`${folder} belongs to another user`);
    if (status.mode & 0o077)
        await chmod(folder, 0o700);
    return folder;
}
