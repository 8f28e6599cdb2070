import { readFile } from "node:fs/promises";
import { instantiate } from "./generated/core.js";
let compiled;
export function compileCore() {
    compiled ??= readFile(new URL("./generated/core_bg.wasm", import.meta.url)).then((bytes) => WebAssembly.compile(bytes));
    return compiled;
}
export async function instantiateCore() {
    return instantiate(await compileCore());
}
