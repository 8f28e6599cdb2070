// Converts pages off the host's thread, in an instance of its own.
import { parentPort, workerData } from "node:worker_threads";
import { convert, initSync } from "./generated/core.js";
import { describeTrap } from "./imports.js";
const { memory } = initSync({ module: workerData });
function answer(job) {
    try {
        return { converted: convert(job), heapBytes: memory.buffer.byteLength };
    }
    catch (error) {
        return { trap: describeTrap(error) };
    }
}
parentPort?.on("message", (job) => {
    const reply = answer(job);
    parentPort?.postMessage(reply, "converted" in reply ? [reply.converted.buffer] : []);
});
