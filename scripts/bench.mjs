// Runs one of the benchmarks in bench/ on OpenCode's Bun. See docs/benchmarks.md.

import { join } from "node:path";
import { corpusFolder } from "./corpus.mjs";
import { opencodeBinary } from "./opencode.mjs";
import { installDependencies, root, run } from "./run.mjs";

const [name, ...args] = process.argv.slice(2);
if (name === "extraction") args[0] = corpusFolder(args[0]);
installDependencies();
installDependencies(join(root, "bench"));
run(opencodeBinary(), [join(root, `bench/${name}.mjs`), ...args], {
  cwd: process.env.INIT_CWD ?? root,
  env: { ...process.env, BUN_BE_BUN: "1" },
});
