// Converts pages off the host's thread, in an instance of its own.

import { parentPort, workerData } from "node:worker_threads";
import type { ConvertJob } from "./generated/ConvertJob.js";
import { convert, initSync } from "./generated/core.js";
import { describeTrap } from "./imports.js";

/** Only the core reads it. */
export type Converted = Uint8Array<ArrayBuffer>;
export type WorkerReply = { converted: Converted; heapBytes: number } | { trap: string };

const { memory } = initSync({ module: workerData as WebAssembly.Module });

function answer(job: ConvertJob): WorkerReply {
  try {
    return { converted: convert(job) as Converted, heapBytes: memory.buffer.byteLength };
  } catch (error) {
    return { trap: describeTrap(error) };
  }
}

parentPort?.on("message", (job: ConvertJob) => {
  const reply = answer(job);
  parentPort?.postMessage(reply, "converted" in reply ? [reply.converted.buffer] : []);
});
