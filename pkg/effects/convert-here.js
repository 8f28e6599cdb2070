// Quick jobs run on the host's thread, in an instance of their own: a trap there spares the cache
// and the other calls.
import { instantiateCore } from "../core.js";
import { describeTrap } from "../imports.js";
let instance;
export async function convertHere(job) {
    const awaited = (instance ??= instantiateCore());
    const core = await awaited;
    // Another job has trapped it in the meantime.
    if (instance !== awaited)
        return convertHere(job);
    try {
        return core.convert(job);
    }
    catch (error) {
        instance = undefined;
        throw new Error(describeTrap(error), { cause: error });
    }
}
