// One worker, which takes long jobs in turn and stays warm between them.

import { Worker } from "node:worker_threads";
import { compileCore } from "../core.js";
import type { ConvertJob } from "../generated/ConvertJob.js";
import type { Converted, WorkerReply } from "../worker.js";

/** WebAssembly memory never shrinks, so a worker that grew past this is replaced. */
const MAX_HEAP_BYTES = 96 << 20;

interface Task {
  job: ConvertJob;
  resolve(converted: Converted): void;
  reject(error: unknown): void;
}

/** The first task is the one in the worker. */
const queue: Task[] = [];
let module: WebAssembly.Module | undefined;
let worker: Worker | undefined;

export async function convertInWorker(lent: ConvertJob, signal: AbortSignal): Promise<Converted> {
  const job = { ...lent, bytes: lent.bytes.slice() };
  module ??= await compileCore();
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const task: Task = { job, resolve, reject };
    signal.addEventListener("abort", () => cancel(task), { once: true });
    if (queue.push(task) === 1) runNext();
  });
}

function start(): Worker {
  // The host's own flags, such as --input-type, may not suit a worker.
  const options = { workerData: module, execArgv: [] };
  const started = new Worker(new URL("../worker.js", import.meta.url), options);
  const finishIfCurrent = (reply: WorkerReply): void => {
    if (worker === started) finish(reply);
  };
  started.on("message", finishIfCurrent);
  started.on("error", (error: Error) => finishIfCurrent({ trap: error.message }));
  started.on("exit", () => finishIfCurrent({ trap: "the worker stopped" }));
  started.unref();
  return started;
}

function runNext(): void {
  const task = queue[0];
  if (!task) return worker?.unref();
  try {
    worker ??= start();
    worker.ref();
    worker.postMessage(task.job, [task.job.bytes.buffer]);
  } catch (error) {
    finish({ trap: String(error) });
  }
}

function finish(reply: WorkerReply): void {
  if ("trap" in reply || reply.heapBytes > MAX_HEAP_BYTES) {
    // Never awaited: on Bun it may not settle.
    void worker?.terminate();
    worker = undefined;
  }
  const task = queue.shift();
  if ("trap" in reply) task?.reject(new Error(reply.trap));
  else task?.resolve(reply.converted);
  runNext();
}

function cancel(task: Task): void {
  const place = queue.indexOf(task);
  if (place === 0) finish({ trap: "cancelled" });
  else if (place > 0) queue.splice(place, 1)[0]?.reject(new Error("cancelled"));
}
