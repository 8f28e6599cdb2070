// Builds the package into build/pkg. With --quick, the core is barely optimised.

import { chmodSync, cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { bundlePdfJs } from "./bundle-pdfjs.mjs";
import { bundleInPageScript, bundleLibraries } from "./bundle.mjs";
import { libraryLicenceTexts, licenceTexts, linkedCrates, pdfLicenceTexts } from "./notices.mjs";
import { installDependencies, outputOf, root, run, runTool, startTool } from "./run.mjs";
import { HASH_FILE, sourceHash } from "./source-hash.mjs";
import { MODULES, useRust, WASM_TARGET } from "./toolchain.mjs";

const isQuick = process.argv.includes("--quick");
const profile = isQuick ? "quick" : "release";
const generated = join(root, "js/generated");
const output = join(root, "build/pkg");
const pdfJs = join(root, "node_modules/pdfjs-dist");
const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");

installDependencies();
useRust();
for (const folder of [generated, output]) rmSync(folder, { recursive: true, force: true });
mkdirSync(join(output, "generated"), { recursive: true });

// Panic messages hold source paths, which should not tell where the package was built.
const crates = linkedCrates();
const privatePaths = new Set([root, ...crates.map(({ folder }) => dirname(folder))]);
privatePaths.add(outputOf("rustc", ["--print", "sysroot"]) ?? root);
const flags = [
  "-Ctarget-feature=+simd128",
  ...(isQuick ? [] : [...privatePaths]).map((path) => `--remap-path-prefix=${path}=`),
];
const packages = MODULES.map((name) => `--package=smartfetch-wasm-${name}`);
run("cargo", ["build", "--locked", "--profile", profile, "--target", WASM_TARGET, ...packages], {
  env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
});

// Bun optimises function by function, and is late to start on large ones, so few are merged.
const passes = ["-Oz", "--one-caller-inline-max-function-size=100", "--strip-producers"];
const optimisations = [];
for (const name of MODULES) {
  const compiled = join(target, WASM_TARGET, profile, `smartfetch_wasm_${name}.wasm`);
  run("cargo", ["run", "--locked", "-q", "--bin=bindgen", "--", compiled, name, generated]);
  const bound = join(generated, `${name}_bg.wasm`);
  const optimised = join(output, "generated", `${name}.wasm`);
  if (isQuick) cpSync(bound, optimised);
  else optimisations.push(startTool("wasm-opt", [...passes, bound, "-o", optimised]));
  for (const file of [`${name}.js`, `${name}.d.ts`]) {
    cpSync(join(generated, file), join(output, "generated", file));
  }
}
run("cargo", ["run", "--locked", "-q", "--example=export", generated]);

runTool("tsc", ["-p", "."]);
bundleInPageScript(output);
const libraries = bundleLibraries(output);
cpSync(join(generated, "options.schema.json"), join(output, "opencode-smartfetch.schema.json"));
bundlePdfJs(pdfJs, join(output, "generated"));
chmodSync(join(output, "cli.js"), 0o755);

cpSync(join(root, "pkg-template"), output, { recursive: true });
cpSync(join(root, "LICENSE"), join(output, "LICENSE"));
writeFileSync(
  join(output, "THIRD-PARTY-LICENSES.txt"),
  licenceTexts(crates) + libraryLicenceTexts(libraries) + pdfLicenceTexts(pdfJs),
);
await Promise.all(optimisations);
writeFileSync(join(output, HASH_FILE), `${sourceHash()}\n`);
