// Steps a call of the core to its end. The contract is at the top of crate/src/effect.rs.

import { setMaxListeners } from "node:events";
import { instantiateCore } from "./core.js";
import { Effects } from "./effects/index.js";
import type { Answer } from "./generated/Answer.js";
import type { CallHandle, WebfetchHandle } from "./generated/core.js";
import type { Permission } from "./generated/Permission.js";
import type { Reader } from "./generated/Reader.js";
import type { Reply } from "./generated/Reply.js";
import type { Step } from "./generated/Step.js";
import { describeTrap } from "./imports.js";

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
    // The calls of one turn share a signal, and past ten listeners Node warns on stderr.
    if (caller.signal) setMaxListeners(0, caller.signal);
    this.#instance ??= instantiateCore().then((core) => ({ tool: core.WebfetchHandle.create() }));
    const instance = await this.#instance;
    const json = JSON.stringify(args) ?? "";
    const call = this.#guard(instance, () => instance.tool.call(json, caller.reader));
    const effects = new Effects();
    try {
      return await this.#drive(instance, call, effects, caller);
    } finally {
      effects.stop();
      if (!instance.trap) call.free();
    }
  }

  async #drive(
    instance: Instance,
    call: CallHandle,
    effects: Effects,
    { ask, signal }: Caller,
  ): Promise<Answer> {
    let reply: Reply | undefined;
    for (;;) {
      signal?.throwIfAborted();
      const step = this.#guard(instance, () => call.step(reply, Date.now()) as Step);
      if (step.state === "done") return step.answer;
      if (step.state === "failed") throw new Error(step.message);
      const { effect, budget_ms } = step;
      const work =
        effect.kind === "ask"
          ? ask(effect.permission).then((): Reply => "ok")
          : effects.perform(effect);
      reply = await within(work, budget_ms, signal);
      if (reply === TIMED_OUT) effects.stop();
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

const TIMED_OUT: Reply = { fault: "timed_out" };

/** Settles on time even if the work ignores being stopped. */
function within(
  work: Promise<Reply>,
  budgetMs: number | null,
  signal: AbortSignal | undefined,
): Promise<Reply> {
  let timer: NodeJS.Timeout | undefined;
  let onAbort: () => void;
  return new Promise<Reply>((resolve, reject) => {
    onAbort = (): void => reject(signal?.reason);
    work.then(resolve, reject);
    if (signal?.aborted) onAbort();
    signal?.addEventListener("abort", onAbort);
    if (budgetMs !== null) timer = setTimeout(resolve, budgetMs, TIMED_OUT);
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", onAbort);
  });
}
