// Runs the core's jobs off the host's thread, in instances of its own.
import { parentPort } from "node:worker_threads";
import { instantiate as instantiateWeb } from "../generated/web.js";
import { describeTrap, watchHeartbeat } from "../runtime/imports.js";
import { claimMemory } from "./memory.js";
/** The steps that a format may ask for by name. Each replaces a body before its job runs. */
const PREPARATIONS = new Map([
    ["pdf.js", async (body) => (await import("../pdf/index.js")).extractPdf(body)],
]);
const instances = new Map();
/** A preparation's body of this size stays in memory long after, since an idle worker collects nothing. */
const LARGE_BODY_BYTES = 1 << 20;
let largeBodiesBytes = 0;
function checkMemory() {
    let bytes = 0;
    for (const { memory } of instances.values())
        bytes += memory.buffer.byteLength;
    claimMemory(bytes, largeBodiesBytes);
}
watchHeartbeat(checkMemory);
// A worker shares the host's terminal, and pdf.js warns on the console.
for (const method of ["debug", "error", "info", "log", "warn"])
    console[method] = () => { };
async function addInstance(name, module) {
    const instantiate = name === "web" ? instantiateWeb : (await import("../generated/documents.js")).instantiate;
    const instance = instantiate(module);
    instances.set(name, instance);
    return instance;
}
async function run({ order, module }) {
    const instance = module ? await addInstance(order.module, module) : instances.get(order.module);
    if (!instance)
        throw new Error(`the worker was not sent the module ${order.module}`);
    const prepare = PREPARATIONS.get(order.preparation);
    if (prepare && order.body.length > LARGE_BODY_BYTES)
        largeBodiesBytes += order.body.length;
    checkMemory();
    if (prepare)
        order.body = await prepare(order.body);
    return instance.runJob(order.name, order.input, order.body);
}
function warmUp(module) {
    const instance = instantiateWeb(module);
    instances.set("web", instance);
    instance.warmUp();
}
function send(message, transferred = []) {
    parentPort?.postMessage(message, transferred);
}
parentPort?.on("message", (request) => {
    if ("warmUp" in request)
        return warmUp(request.warmUp);
    run(request).then((output) => send({ output }, [output.buffer]), (error) => send({ trap: describeTrap(error) }));
});
send("ready");
