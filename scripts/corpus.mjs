import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { run } from "./run.mjs";

/**
 * Finds WCXB's `html` and `ground-truth` folders. A `dev.tar.gz` is unpacked outside the project,
 * for this run only.
 * @param {string | undefined} given
 * @returns {string}
 */
export function corpusFolder(given) {
  const folder = resolve(process.env.INIT_CWD ?? ".", given ?? "");
  const unpacked = [folder, join(folder, "dev")].find((path) =>
    existsSync(join(path, "ground-truth")),
  );
  if (unpacked) return unpacked;
  const archive = join(folder, "dev.tar.gz");
  if (!existsSync(archive)) {
    console.error("Give a folder with WCXB's dev split: dev.tar.gz, or html/ and ground-truth/.");
    process.exit(2);
  }
  const scratch = scratchFolder();
  run("tar", ["-xzf", archive, "-C", scratch]);
  return join(scratch, "dev");
}

/**
 * An empty folder outside the project, for this run only.
 * @returns {string}
 */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "corpus-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
