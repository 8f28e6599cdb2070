// Quick jobs run on the host's thread, in an instance of their own: a trap there spares the cache
// and the other calls.
import { instantiateCore } from "../core.js";
import { describeTrap } from "../imports.js";
let core;
let loading;
export async function convertHere(job) {
    if (!core) {
        const owned = { ...job, bytes: job.bytes.slice() };
        await (loading ??= load());
        return convertHere(owned);
    }
    try {
        return core.convert(job);
    }
    catch (error) {
        core = loading = undefined;
        throw new Error(describeTrap(error), { cause: error });
    }
}
async function load() {
    core = await instantiateCore();
}
