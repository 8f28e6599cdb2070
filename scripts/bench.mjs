// Runs bench/main.mjs on OpenCode's Bun. See docs/benchmarks.md.

import { join } from "node:path";
import { corpusFolder } from "./corpus.mjs";
import { opencodeBinary } from "./opencode.mjs";
import { installDependencies, root, run } from "./run.mjs";

const [folder, ...flags] = process.argv.slice(2);
const corpus = corpusFolder(folder);
installDependencies();
installDependencies(join(root, "bench"));
run(opencodeBinary(), ["bench/main.mjs", corpus, ...flags], {
  env: { ...process.env, BUN_BE_BUN: "1" },
});
