// Trains and cross-validates the content model. See docs/extraction.md.

import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { corpusFolder, scratchFolder } from "./corpus.mjs";
import { run } from "./run.mjs";
import { useRust } from "./toolchain.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { manuals: { type: "string" } },
});
const [folder, ...steps] = positionals;
const [wcxb, manuals] = [corpusFolder(folder), scratchFolder()];
const packages = values.manuals ? [resolve(process.env.INIT_CWD ?? ".", values.manuals)] : [];
run(process.execPath, ["scripts/bench.mjs", "manuals/export", manuals, ...packages]);
useRust();
const train = ["run", "--locked", "-p", "train", "--profile", "train"];
run("cargo", [...train, "--", wcxb, manuals, ...steps]);
