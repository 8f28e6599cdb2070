// Quick jobs run on the host's thread, in an instance of their own: a trap there spares the cache
// and the other calls.

import { type Core, instantiateCore } from "../core.js";
import type { ConvertJob } from "../generated/ConvertJob.js";
import { describeTrap } from "../imports.js";
import type { Converted } from "../worker.js";

let core: Core | undefined;
let loading: Promise<void> | undefined;

export async function convertHere(job: ConvertJob): Promise<Converted> {
  if (!core) {
    const owned = { ...job, bytes: job.bytes.slice() };
    await (loading ??= load());
    return convertHere(owned);
  }
  try {
    return core.convert(job) as Converted;
  } catch (error) {
    core = loading = undefined;
    throw new Error(describeTrap(error), { cause: error });
  }
}

async function load(): Promise<void> {
  core = await instantiateCore();
}
