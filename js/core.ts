import { readFile } from "node:fs/promises";
import type * as Glue from "./generated/core.js";

export type Core = typeof Glue;

let compiled: Promise<WebAssembly.Module> | undefined;
let instances = 0;

export function compileCore(): Promise<WebAssembly.Module> {
  compiled ??= readFile(new URL("./generated/core_bg.wasm", import.meta.url)).then((bytes) =>
    WebAssembly.compile(bytes),
  );
  return compiled;
}

/** The glue holds one instance, so each instance gets its own copy of the glue. */
export async function instantiateCore(): Promise<Core> {
  const glue = new URL(`./generated/core.js?instance=${instances++}`, import.meta.url);
  const [core, module] = await Promise.all([import(glue.href) as Promise<Core>, compileCore()]);
  core.initSync({ module });
  return core;
}
