// The steps that `npm run check` and `npm test` share.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, root, run, runTool } from "./run.mjs";
import { useRust } from "./toolchain.mjs";

/**
 * Lints all code, runs the Rust tests, and builds the package.
 * @param {string[]} compileFlags
 * @returns {void}
 */
export function lintAndBuild(compileFlags) {
  installDependencies();
  runTool("oxlint", ["--deny-warnings"]);
  runTool("prettier", ["--check", "--cache", "{js,scripts,tests,bench}/**/*.{ts,mjs}"]);
  useRust();
  run("cargo", ["fmt", "--all", "--check"]);
  run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-Dwarnings"]);
  run("cargo", ["test", "--locked", "--tests"]);

  // The build runs strict tsc on the shim.
  run(process.execPath, ["scripts/compile.mjs", ...compileFlags]);
  runTool("tsc", ["-p", "scripts"]);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function testFiles(folder) {
  const files = readdirSync(join(root, folder)).filter((file) => file.endsWith(".test.mjs"));
  return files.map((file) => `./${folder}/${file}`);
}
