// Converts pages off the host's thread, in an instance of its own.
import { parentPort, workerData } from "node:worker_threads";
import { instantiate } from "./generated/core.js";
import { describeTrap } from "./imports.js";
const { convert, memory } = instantiate(workerData);
// A worker shares the host's terminal, and pdf.js warns on the console.
for (const method of ["debug", "error", "info", "log", "warn"])
    console[method] = () => { };
async function answer(job) {
    try {
        if (job.rendition.kind === "pdf") {
            const { extractPdf } = await import("./pdf.js");
            job.bytes = new TextEncoder().encode(JSON.stringify(await extractPdf(job.bytes)));
        }
        return { converted: convert(job), heapBytes: memory.buffer.byteLength };
    }
    catch (error) {
        return { trap: describeTrap(error) };
    }
}
parentPort?.on("message", async (job) => {
    const reply = await answer(job);
    parentPort?.postMessage(reply, "converted" in reply ? [reply.converted.buffer] : []);
});
