// Trains and cross-validates the block classifier. See docs/extraction.md.

import { corpusFolder } from "./corpus.mjs";
import { run } from "./run.mjs";
import { useRust } from "./toolchain.mjs";

const [folder, ...steps] = process.argv.slice(2);
const corpus = corpusFolder(folder);
useRust();
run("cargo", ["run", "--locked", "-p", "train", "--profile", "train", "--", corpus, ...steps]);
