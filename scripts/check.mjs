// The quick loop: every lint, the Rust tests, and a quick build. The test files that are named then
// run on that build.

import { run } from "./run.mjs";
import { lintAndBuild } from "./steps.mjs";

const named = process.argv.slice(2);
lintAndBuild(["--quick"]);
run(process.execPath, ["--test", "tests/plugin/contract.test.mjs", ...named], {
  env: { ...process.env, SMARTFETCH_PACKAGE: "build/pkg" },
});
