// Sets up the toolchain, builds, and runs every check. With --no-skips, as in CI, a check that
// cannot run here is a failure.

import { provideBrowser } from "./browser.mjs";
import { opencodeBinary } from "./opencode.mjs";
import { run } from "./run.mjs";
import { lintAndBuild, testFiles } from "./steps.mjs";

const isLinux = process.platform === "linux";

/** @type {(tests: string, need: string) => void} */
function skip(tests, need) {
  const isFailure = process.argv.includes("--no-skips");
  console.error(`${isFailure ? "Cannot run" : "Skipping"} the tests ${tests}: they need ${need}.`);
  if (isFailure) process.exit(1);
}

if (!isLinux) skip("on Bun, in the real OpenCode, of installs and of rendering", "Linux");
lintAndBuild([]);
if (isLinux && !(await provideBrowser())) skip("of rendering", "Chrome, Chromium, Edge or Brave");

const pluginTests = testFiles("tests/plugin");
run(process.execPath, ["--test", ...pluginTests, ...(isLinux ? testFiles("tests/installed") : [])]);
if (isLinux) {
  run(opencodeBinary(), ["test", "--timeout", "60000", ...pluginTests], {
    env: { ...process.env, BUN_BE_BUN: "1" },
  });
}
