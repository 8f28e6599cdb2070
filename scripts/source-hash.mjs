import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { root } from "./run.mjs";

/** The file in a built package that holds the hash. */
export const HASH_FILE = "source-hash.txt";

const FOLDERS = ["crate", "js", "pkg-template", "tools/bindgen"];
const FILES = [
  "Cargo.lock",
  "Cargo.toml",
  "LICENSE",
  "package-lock.json",
  "scripts/bundle-pdfjs.mjs",
  "scripts/bundle.mjs",
  "scripts/compile.mjs",
  "scripts/mcp-shims.mjs",
  "scripts/notices.mjs",
  "tsconfig.json",
];

/**
 * A hash of everything that the package is built from. Compilers differ between machines, so the
 * output itself cannot be compared.
 * @returns {string}
 */
export function sourceHash() {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: "utf8" }).map(
      (path) => `${folder}/${path.replaceAll(sep, "/")}`,
    ),
  );
  const hash = createHash("sha256");
  for (const path of [...FILES, ...inFolders].sort()) {
    const isSource = !path.startsWith("js/generated") && !/\/(\.|tests\/)/.test(path);
    if (isSource && statSync(join(root, path)).isFile()) {
      hash.update(`${path}\0`).update(readFileSync(join(root, path)));
    }
  }
  return hash.digest("hex");
}
