// Compiles the core's WebAssembly modules, each when it is first needed.
import { readFile } from "node:fs/promises";
const compiled = new Map();
/** A failure is not remembered, since the file may be back by the next call. */
export function compileModule(name) {
    const module = compiled.get(name) ??
        readFile(new URL(`../generated/${name}.wasm`, import.meta.url))
            .then((bytes) => WebAssembly.compile(bytes))
            .catch((error) => {
            compiled.delete(name);
            throw error;
        });
    compiled.set(name, module);
    return module;
}
