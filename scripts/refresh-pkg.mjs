// Replaces the committed package with a new build.

import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./run.mjs";

run(process.execPath, ["scripts/compile.mjs"]);
rmSync(join(root, "pkg"), { recursive: true, force: true });
cpSync(join(root, "build/pkg"), join(root, "pkg"), { recursive: true });
