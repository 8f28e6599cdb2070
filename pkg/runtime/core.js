// Loads the compiled core.
import { readFile } from "node:fs/promises";
import { instantiate } from "../generated/core.js";
let compiled;
/** A failure is not remembered: the file may be back by the next call. */
export function compileCore() {
    compiled ??= readFile(new URL("../generated/core_bg.wasm", import.meta.url))
        .then((bytes) => WebAssembly.compile(bytes))
        .catch((error) => {
        compiled = undefined;
        throw error;
    });
    return compiled;
}
export async function instantiateCore() {
    return instantiate(await compileCore());
}
