// Quick jobs run on the host's thread, in an instance of their own: a trap there spares the cache
// and the other calls.

import { type Core, instantiateCore } from "../core.js";
import type { ConvertJob } from "../generated/ConvertJob.js";
import { describeTrap } from "../imports.js";
import type { Converted } from "../worker.js";

let instance: Promise<Core> | undefined;

export async function convertHere(job: ConvertJob): Promise<Converted> {
  const awaited = (instance ??= instantiateCore());
  const core = await awaited;
  // Another job has trapped it in the meantime.
  if (instance !== awaited) return convertHere(job);
  try {
    return core.convert(job) as Converted;
  } catch (error) {
    instance = undefined;
    throw new Error(describeTrap(error), { cause: error });
  }
}
