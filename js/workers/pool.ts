// The workers that run jobs. One stays warm, and more start when slow jobs hold up the queue.

import { Worker } from "node:worker_threads";
import type { WorkOrder } from "../generated/WorkOrder.js";
import { compileModule } from "../runtime/modules.js";
import type { JobOutput, JobRequest, WorkerMessage, WorkerSetup } from "./messages.js";

const MAX_WORKERS = 8;

/** A job that has run this long is slow, and others do not wait for it. */
const SLOW_MS = 25;

/** How long a worker other than the last is kept with nothing to do. */
const IDLE_MS = 2000;

/** Of JavaScript's own heap. Bun ignores it. */
const MAX_HEAP_MB = 256;

interface Task {
  request: JobRequest;
  resolve(output: JobOutput): void;
  reject(error: unknown): void;
}

interface Member {
  worker?: Worker;
  mayGrow: Int32Array;
  isReady: boolean;
  task: Task | undefined;
  /** When it took or finished its latest task. */
  sinceMs: number;
}

const queue: Task[] = [];
const members = new Set<Member>();
/** The members that have asked for much memory. The first has it. */
const growing = new Set<Member>();
let queueTimer: NodeJS.Timeout | undefined;
let idleTimer: NodeJS.Timeout | undefined;

export function warmWorker(): void {
  // A failure to compile is reported by the first job that needs the module.
  compileModule("web").catch(() => {});
  if (members.size === 0) addMember();
}

/** The order's body is moved to the worker. */
export async function runInWorker(order: WorkOrder, signal: AbortSignal): Promise<JobOutput> {
  const request = { order, module: await compileModule(order.module) };
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const task: Task = { request, resolve, reject };
    signal.addEventListener("abort", () => cancel(task), { once: true });
    queue.push(task);
    dispatch();
  });
}

function addMember(): void {
  const mayGrow = new Int32Array(new SharedArrayBuffer(4));
  const member: Member = { mayGrow, isReady: false, task: undefined, sinceMs: performance.now() };
  members.add(member);
  try {
    member.worker = new Worker(new URL("./worker.js", import.meta.url), {
      workerData: { mayGrow } satisfies WorkerSetup,
      // The host's own flags, such as --input-type, may not suit a worker.
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    })
      .on("message", (message: WorkerMessage) => receive(member, message))
      .on("error", (error: Error) => fail(member, error.message))
      .on("exit", () => fail(member, "the worker stopped"));
    dispatch();
  } catch (error) {
    fail(member, String(error));
  }
}

function dispatch(): void {
  for (const member of members) {
    const task = member.isReady && !member.task ? queue.shift() : undefined;
    if (task) {
      Object.assign(member, { task, sinceMs: performance.now() });
      member.worker?.postMessage(task.request, [task.request.order.body.buffer]);
    }
    // Only work keeps the process alive.
    if (member.task || queue.length > 0) member.worker?.ref();
    else member.worker?.unref();
  }
  if (queue.length > 0) {
    const slowSinceMs = performance.now() - SLOW_MS;
    const isStuck = [...members].every(({ task, sinceMs }) => task && sinceMs <= slowSinceMs);
    if (isStuck && members.size < MAX_WORKERS) addMember();
    queueTimer ??= setTimeout(() => {
      queueTimer = undefined;
      dispatch();
    }, SLOW_MS).unref();
  }
  if (members.size > 1) idleTimer ??= setTimeout(removeIdle, IDLE_MS).unref();
}

function receive(member: Member, message: WorkerMessage): void {
  if (!members.has(member)) return;
  if (message === "ready") {
    member.isReady = true;
  } else if (message === "wants_to_grow") {
    growing.add(member);
    letFirstGrow();
  } else if ("trap" in message) {
    return fail(member, message.trap);
  } else {
    member.task?.resolve(message.output);
    Object.assign(member, { task: undefined, sinceMs: performance.now() });
    // WebAssembly memory never shrinks, so it is given back with the worker.
    if (growing.has(member)) remove(member);
  }
  dispatch();
}

function letFirstGrow(): void {
  const [first] = growing;
  if (!first) return;
  Atomics.store(first.mayGrow, 0, 1);
  Atomics.notify(first.mayGrow, 0);
}

function fail(member: Member, reason: string): void {
  if (!members.has(member)) return;
  remove(member);
  // A worker that cannot start fails one task, so that the queue does not try for ever.
  (member.isReady ? member.task : queue.shift())?.reject(new Error(reason));
  dispatch();
}

function remove(member: Member): void {
  members.delete(member);
  member.worker?.unref();
  // Never awaited: on Bun it may not settle.
  void member.worker?.terminate();
  if (growing.delete(member)) letFirstGrow();
}

function removeIdle(): void {
  idleTimer = undefined;
  const idleSinceMs = performance.now() - IDLE_MS;
  for (const member of members) {
    const isIdle = member.isReady && !member.task && member.sinceMs <= idleSinceMs;
    if (isIdle && members.size > 1) remove(member);
  }
  dispatch();
}

function cancel(task: Task): void {
  const running = [...members].find((member) => member.task === task);
  if (running) return fail(running, "cancelled");
  if (queue.includes(task)) queue.splice(queue.indexOf(task), 1);
  task.reject(new Error("cancelled"));
  dispatch();
}
