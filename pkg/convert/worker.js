// Runs the core's jobs off the host's thread, in an instance of its own.
import { parentPort, workerData } from "node:worker_threads";
import { instantiate } from "../generated/core.js";
import { describeTrap, watchHeartbeat } from "../runtime/imports.js";
import { claimMemory } from "./memory.js";
const { runJob, memory } = instantiate(workerData.module);
watchHeartbeat(() => claimMemory(memory.buffer.byteLength));
// A worker shares the host's terminal, and pdf.js warns on the console.
for (const method of ["debug", "error", "info", "log", "warn"])
    console[method] = () => { };
async function run({ name, input, body, is_pdf }) {
    if (is_pdf) {
        const { extractPdf } = await import("./pdf.js");
        body = await extractPdf(body);
    }
    return runJob(name, input, body);
}
function send(message, transferred = []) {
    parentPort?.postMessage(message, transferred);
}
parentPort?.on("message", (order) => run(order).then((output) => send({ output }, [output.buffer]), (error) => send({ trap: describeTrap(error) })));
send("ready");
