// Runs the core's jobs off the host's thread, in an instance of its own.

import { parentPort, workerData } from "node:worker_threads";
import { instantiate } from "../generated/core.js";
import type { WorkOrder } from "../generated/WorkOrder.js";
import { describeTrap, watchHeartbeat } from "../runtime/imports.js";
import { claimMemory } from "./memory.js";
import type { JobOutput, WorkerMessage, WorkerSetup } from "./messages.js";

const { runJob, memory } = instantiate((workerData as WorkerSetup).module);
watchHeartbeat(() => claimMemory(memory.buffer.byteLength));

// A worker shares the host's terminal, and pdf.js warns on the console.
for (const method of ["debug", "error", "info", "log", "warn"] as const)
  console[method] = (): void => {};

async function run({ name, input, body, is_pdf }: WorkOrder): Promise<JobOutput> {
  if (is_pdf) {
    const { extractPdf } = await import("./pdf.js");
    body = await extractPdf(body);
  }
  return runJob(name, input, body) as JobOutput;
}

function send(message: WorkerMessage, transferred: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transferred);
}

parentPort?.on("message", (order: WorkOrder) =>
  run(order).then(
    (output) => send({ output }, [output.buffer]),
    (error: unknown) => send({ trap: describeTrap(error) }),
  ),
);
send("ready");
