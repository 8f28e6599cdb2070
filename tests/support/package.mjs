import { resolve } from "node:path";
import { root } from "../../scripts/run.mjs";

/** The package that users install. The variable names another build to try in its place. */
export const PACKAGE = resolve(root, process.env.SMARTFETCH_PACKAGE ?? "pkg");
