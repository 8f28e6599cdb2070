import { readFile } from "node:fs/promises";
let compiled;
let instances = 0;
export function compileCore() {
    compiled ??= readFile(new URL("./generated/core_bg.wasm", import.meta.url)).then((bytes) => WebAssembly.compile(bytes));
    return compiled;
}
/** The glue holds one instance, so each instance gets its own copy of the glue. */
export async function instantiateCore() {
    const glue = new URL(`./generated/core.js?instance=${instances++}`, import.meta.url);
    const [core, module] = await Promise.all([import(glue.href), compileCore()]);
    core.initSync({ module });
    return core;
}
