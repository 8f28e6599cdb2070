// Runs the named fuzz targets, or all of them, for five minutes each. Needs a C++ compiler.

import { mkdirSync, readdirSync } from "node:fs";
import { delimiter, join, parse } from "node:path";
import { outputOf, root, run } from "./run.mjs";
import { useRust } from "./toolchain.mjs";

const work = join(root, "build/fuzz");
const all = readdirSync(join(root, "fuzz/targets")).map((file) => parse(file).name);
const targets = process.argv.length > 2 ? process.argv.slice(2) : all;

useRust();
process.env.PATH += delimiter + join(work, "bin");
if (!outputOf("cargo", ["fuzz", "--version"])) {
  run("cargo", ["install", "--locked", "--root", work, "cargo-fuzz"]);
}
// Link-time optimisation would drop the coverage counters.
process.env.CARGO_PROFILE_RELEASE_LTO = "off";
for (const target of targets) {
  const corpus = join(work, target);
  mkdirSync(corpus, { recursive: true });
  // The code is safe Rust, and a sanitizer would need a nightly compiler.
  const build = ["--sanitizer=none", "--features=link"];
  const limits = [
    `-max_total_time=${process.env.FUZZ_SECONDS ?? 300}`,
    "-timeout=2",
    "-max_len=6000",
  ];
  const files = ["-dict=fuzz/words.dict", `-artifact_prefix=${corpus}-`];
  run("cargo", ["fuzz", "run", ...build, target, corpus, "tests/pages", "--", ...limits, ...files]);
}
