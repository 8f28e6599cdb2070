// Sets up the toolchain, builds, and runs every check. With --no-skips, as in CI, a check that
// cannot run here is a failure.

import { opencodeBinary } from "./opencode.mjs";
import { run } from "./run.mjs";
import { lintAndBuild, testFiles } from "./steps.mjs";

const isLinux = process.platform === "linux";
if (!isLinux && process.argv.includes("--no-skips")) {
  console.error("The tests on Bun and in the real OpenCode need Linux.");
  process.exit(1);
}

lintAndBuild([]);

const pluginTests = testFiles("tests/plugin");
run(process.execPath, ["--test", ...pluginTests, ...(isLinux ? testFiles("tests/installed") : [])]);
if (isLinux) {
  run(opencodeBinary(), ["test", "--timeout", "60000", ...pluginTests], {
    env: { ...process.env, BUN_BE_BUN: "1" },
  });
} else {
  console.log("Skipped the tests on Bun, in the real OpenCode and of installs: they need Linux.");
}
