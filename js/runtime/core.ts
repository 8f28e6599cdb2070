// Loads the compiled core.

import { readFile } from "node:fs/promises";
import { instantiate } from "../generated/core.js";

export type Core = ReturnType<typeof instantiate>;

let compiled: Promise<WebAssembly.Module> | undefined;

/** A failure is not remembered: the file may be back by the next call. */
export function compileCore(): Promise<WebAssembly.Module> {
  compiled ??= readFile(new URL("../generated/core_bg.wasm", import.meta.url))
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error: unknown) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}

export async function instantiateCore(): Promise<Core> {
  return instantiate(await compileCore());
}
