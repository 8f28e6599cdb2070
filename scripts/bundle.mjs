// Bundles the npm libraries that the shim uses, so that the package has no dependencies.
// Each file in js/libraries re-exports what is used of one, and is imported only on need.

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { root } from "./run.mjs";

/** A CommonJS library asks for Node's own modules with this. */
const REQUIRE = `import { createRequire as $createRequire } from "node:module";
const require = $createRequire(import.meta.url);`;

/**
 * Replaces `libraries` in the built package, and returns the folders of the packages now in it.
 * @param {string} output
 * @returns {string[]}
 */
export function bundleLibraries(output) {
  const [source, outdir] = [join(root, "js/libraries"), join(output, "libraries")];
  rmSync(outdir, { recursive: true, force: true });
  const { metafile } = buildSync({
    absWorkingDir: root,
    entryPoints: readdirSync(source).map((file) => join(source, file)),
    outdir,
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20",
    alias: { "@modelcontextprotocol/server/_shims": "./scripts/mcp-shims.mjs" },
    minify: true,
    legalComments: "eof",
    metafile: true,
    banner: { js: REQUIRE },
  });
  const inputs = Object.values(metafile.outputs).flatMap((bundle) => Object.keys(bundle.inputs));
  const folders = inputs.flatMap(
    (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => join(root, folder));
}

/**
 * Joins the modules that run inside a browser's page into one script, which defines one global.
 * @param {string} output
 */
export function bundleInPageScript(output) {
  buildSync({
    absWorkingDir: root,
    entryPoints: ["js/browser/in-page/index.ts"],
    outfile: join(output, "browser/in-page.js"),
    bundle: true,
    format: "iife",
    globalName: "smartfetch",
  });
  rmSync(join(output, "browser/in-page"), { recursive: true, force: true });
}
