// Compiles the core's WebAssembly modules, each when it is first needed.

import { readFile } from "node:fs/promises";
import type { WorkerModule } from "../generated/WorkerModule.js";

export type ModuleName = "options" | "host" | WorkerModule;

const compiled = new Map<ModuleName, Promise<WebAssembly.Module>>();

/** A failure is not remembered, since the file may be back by the next call. */
export function compileModule(name: ModuleName): Promise<WebAssembly.Module> {
  const module =
    compiled.get(name) ??
    readFile(new URL(`../generated/${name}.wasm`, import.meta.url))
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((error: unknown) => {
        compiled.delete(name);
        throw error;
      });
  compiled.set(name, module);
  return module;
}
