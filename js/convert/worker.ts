// Converts pages off the host's thread, in an instance of its own.

import { parentPort, workerData } from "node:worker_threads";
import type { ConvertJob } from "./generated/ConvertJob.js";
import { instantiate } from "./generated/core.js";
import { describeTrap } from "./imports.js";

/** Only the core reads it. */
export type Converted = Uint8Array<ArrayBuffer>;
export type WorkerReply = { converted: Converted; heapBytes: number } | { trap: string };

const { convert, memory } = instantiate(workerData as WebAssembly.Module);

// A worker shares the host's terminal, and pdf.js warns on the console.
for (const method of ["debug", "error", "info", "log", "warn"] as const)
  console[method] = (): void => {};

async function answer(job: ConvertJob): Promise<WorkerReply> {
  try {
    if (job.rendition.kind === "pdf") {
      const { extractPdf } = await import("./convert/pdf.js");
      job.bytes = new TextEncoder().encode(JSON.stringify(await extractPdf(job.bytes)));
    }
    return { converted: convert(job) as Converted, heapBytes: memory.buffer.byteLength };
  } catch (error) {
    return { trap: describeTrap(error) };
  }
}

parentPort?.on("message", async (job: ConvertJob) => {
  const reply = await answer(job);
  parentPort?.postMessage(reply, "converted" in reply ? [reply.converted.buffer] : []);
});
