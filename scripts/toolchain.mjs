import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { outputOf, root, run } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** The WebAssembly modules, each built from a crate in crate/wasm. */
export const MODULES = ["options", "host", "web", "documents"];
const CONDA_RUST = "1.96.0";
const LOCAL_TOOLCHAIN = join(root, ".toolchain");

/** @returns {boolean} */
function hasWasmTarget() {
  const libraries = outputOf("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  return libraries !== undefined && existsSync(libraries);
}

/**
 * Puts a Rust that can build WebAssembly first on PATH, installing one if need be.
 * There is no rust-toolchain.toml because rustup hangs on one when it is offline.
 * @returns {void}
 */
export function useRust() {
  if (hasWasmTarget()) return;
  const programs = join(LOCAL_TOOLCHAIN, process.platform === "win32" ? "Library/bin" : "bin");
  process.env.PATH = programs + delimiter + process.env.PATH;
  if (hasWasmTarget()) return;
  if (outputOf("micromamba", ["--version"])) {
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "-yq", "-p", LOCAL_TOOLCHAIN, "-c", "conda-forge", ...packages]);
  } else if (outputOf("rustup", ["--version"])) {
    run("rustup", ["target", "add", WASM_TARGET]);
    run("rustup", ["component", "add", "clippy", "rustfmt"]);
  } else {
    console.error(`Install rustup or micromamba: the build needs Rust with ${WASM_TARGET}.`);
    process.exit(1);
  }
}
