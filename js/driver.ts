// Steps a call of the core to its end. The contract is at the top of crate/src/effect.rs.

import { instantiateCore } from "./core.js";
import { Effects } from "./effects/index.js";
import type { Answer } from "./generated/Answer.js";
import type { WebfetchHandle } from "./generated/core.js";
import type { Permission } from "./generated/Permission.js";
import type { Reader } from "./generated/Reader.js";
import type { Reply } from "./generated/Reply.js";
import type { Step } from "./generated/Step.js";
import { describeTrap } from "./imports.js";
import { Interruptions, TIMED_OUT } from "./interruptions.js";

export interface Caller {
  /** Rejects to refuse. */
  ask(permission: Permission): Promise<void>;
  signal?: AbortSignal | undefined;
  reader: Reader;
}

/** One instance of the core. After a trap its memory cannot be trusted, so it is dropped whole. */
interface Instance {
  tool: WebfetchHandle;
  trap?: Error;
}

/** The `webfetch` tool apart from any host. Its calls share a cache. */
export class Driver {
  #instance: Promise<Instance> | undefined;

  async run(args: unknown, caller: Caller): Promise<Answer> {
    caller.signal?.throwIfAborted();
    this.#instance ??= instantiateCore().then((core) => ({ tool: core.WebfetchHandle.create() }));
    const instance = await this.#instance;
    const json = JSON.stringify(args) ?? "";
    const call = this.#guard(instance, () => instance.tool.call(json, caller.reader));
    try {
      const step = (reply?: Reply): Step =>
        this.#guard(instance, () => call.step(reply, Date.now()) as Step);
      return await drive(step, caller);
    } finally {
      if (!instance.trap) call.free();
    }
  }

  #guard<T>(instance: Instance, enter: () => T): T {
    if (instance.trap) throw instance.trap;
    try {
      return enter();
    } catch (error) {
      this.#instance = undefined;
      instance.trap = new Error(`webfetch failed internally; try again: ${describeTrap(error)}`);
      throw instance.trap;
    }
  }
}

async function drive(advance: (reply?: Reply) => Step, { ask, signal }: Caller): Promise<Answer> {
  const [effects, interruptions] = [new Effects(), new Interruptions(signal)];
  try {
    for (let reply: Reply | undefined; ;) {
      signal?.throwIfAborted();
      const step = advance(reply);
      if (step.state === "done") return step.answer;
      if (step.state === "failed") throw new Error(step.message);
      const { effect, deadline_ms } = step;
      const work =
        effect.kind === "ask"
          ? ask(effect.permission).then((): Reply => "ok")
          : effects.perform(effect);
      reply = await interruptions.race(work, deadline_ms);
      if (reply === TIMED_OUT) effects.stop();
    }
  } finally {
    interruptions.release();
    effects.stop();
  }
}
