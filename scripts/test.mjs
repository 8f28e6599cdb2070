// Sets up the toolchain, builds, and runs every check.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { opencodeBinary } from "./opencode.mjs";
import { installDependencies, root, run, runTool } from "./run.mjs";
import { useRust, WASM_TARGET } from "./toolchain.mjs";

/**
 * @param {string} folder
 * @returns {string[]}
 */
function testFiles(folder) {
  const files = readdirSync(join(root, folder)).filter((file) => file.endsWith(".test.mjs"));
  return files.map((file) => `./${folder}/${file}`);
}

installDependencies();
useRust();

run("cargo", ["fmt", "--all", "--check"]);
run("cargo", ["clippy", "--locked", "--workspace", "--all-targets", "--", "-Dwarnings"]);
const forWasm = ["-p", "smartfetch-core", "--target", WASM_TARGET];
run("cargo", ["clippy", "--locked", ...forWasm, "--", "-Dwarnings"]);
run("cargo", ["test", "--locked", "--workspace", "--exclude=bindgen", "--exclude=fuzz"]);

// The build runs strict tsc on the shim.
run(process.execPath, ["scripts/compile.mjs"]);
runTool("tsc", ["-p", "scripts"]);
runTool("oxlint", ["--deny-warnings"]);
runTool("prettier", ["--check", "{js,scripts,tests,bench}/**/*.{ts,mjs}"]);

const pluginTests = testFiles("tests/plugin");
run(process.execPath, ["--test", ...pluginTests, ...testFiles("tests/installed")]);
run(opencodeBinary(), ["test", "--timeout", "60000", ...pluginTests], {
  env: { ...process.env, BUN_BE_BUN: "1" },
});
