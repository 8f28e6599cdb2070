// Runs the core's jobs off the host's thread, in instances of its own.

import { parentPort } from "node:worker_threads";
import { instantiate as instantiateWeb } from "../generated/web.js";
import type { WorkerModule } from "../generated/WorkerModule.js";
import { describeTrap, watchHeartbeat } from "../runtime/imports.js";
import { claimMemory } from "./memory.js";
import type { JobOutput, JobRequest, WarmUpRequest, WorkerMessage } from "./messages.js";

type Instance = Pick<ReturnType<typeof instantiateWeb>, "runJob" | "memory">;

/** The steps that a format may ask for by name. Each replaces a body before its job runs. */
const PREPARATIONS = new Map<string | null, (body: Uint8Array) => Promise<JobOutput>>([
  ["pdf.js", async (body) => (await import("../pdf/index.js")).extractPdf(body)],
]);

const instances = new Map<WorkerModule, Instance>();

/** A preparation's body of this size stays in memory long after, since an idle worker collects nothing. */
const LARGE_BODY_BYTES = 1 << 20;
let largeBodiesBytes = 0;

function checkMemory(): void {
  let bytes = 0;
  for (const { memory } of instances.values()) bytes += memory.buffer.byteLength;
  claimMemory(bytes, largeBodiesBytes);
}

watchHeartbeat(checkMemory);

// A worker shares the host's terminal, and pdf.js warns on the console.
for (const method of ["debug", "error", "info", "log", "warn"] as const)
  console[method] = (): void => {};

async function addInstance(name: WorkerModule, module: WebAssembly.Module): Promise<Instance> {
  const instantiate =
    name === "web" ? instantiateWeb : (await import("../generated/documents.js")).instantiate;
  const instance = instantiate(module);
  instances.set(name, instance);
  return instance;
}

async function run({ order, module }: JobRequest): Promise<JobOutput> {
  const instance = module ? await addInstance(order.module, module) : instances.get(order.module);
  if (!instance) throw new Error(`the worker was not sent the module ${order.module}`);
  const prepare = PREPARATIONS.get(order.preparation);
  if (prepare && order.body.length > LARGE_BODY_BYTES) largeBodiesBytes += order.body.length;
  checkMemory();
  if (prepare) order.body = await prepare(order.body);
  return instance.runJob(order.name, order.input, order.body) as JobOutput;
}

function warmUp(module: WebAssembly.Module): void {
  const instance = instantiateWeb(module);
  instances.set("web", instance);
  instance.warmUp();
}

function send(message: WorkerMessage, transferred: ArrayBuffer[] = []): void {
  parentPort?.postMessage(message, transferred);
}

parentPort?.on("message", (request: JobRequest | WarmUpRequest) => {
  if ("warmUp" in request) return warmUp(request.warmUp);
  run(request).then(
    (output) => send({ output }, [output.buffer]),
    (error: unknown) => send({ trap: describeTrap(error) }),
  );
});
send("ready");
