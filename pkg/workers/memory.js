// Bounds the memory of the job in this worker.
import { parentPort, workerData } from "node:worker_threads";
/** Any worker may take this much. Only one at a time may take more, and it ends with its job. */
const USUAL_BYTES = 24 << 20;
const MAX_BYTES = 256 << 20;
const WAIT_MS = 50;
/**
 * Call with all that the job has allocated, before it uses that. May block, and may throw.
 * `otherBytes` are also in the worker, and do not count toward the job's own limit.
 */
export function claimMemory(bytes, otherBytes = 0) {
    if (bytes + otherBytes <= USUAL_BYTES)
        return;
    if (bytes > MAX_BYTES)
        throw new Error(`it needs more than ${MAX_BYTES >> 20} MiB of memory`);
    const { mayGrow } = workerData;
    if (Atomics.load(mayGrow, 0))
        return;
    parentPort?.postMessage("wants_to_grow");
    // In short waits, between which the worker can be terminated.
    while (Atomics.wait(mayGrow, 0, 0, WAIT_MS) === "timed-out")
        ;
}
