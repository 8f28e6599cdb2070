// Steps a call of the core to its end. The contract is at the top of crate/src/effect.rs.

import type { Config } from "./config.js";
import { instantiateCore } from "./core.js";
import { Effects, type HostEffects } from "./effects/index.js";
import type { Answer } from "./generated/Answer.js";
import type { CallHandle, ToolsHandle } from "./generated/core.js";
import type { Reader } from "./generated/Reader.js";
import type { Reply } from "./generated/Reply.js";
import type { Settings } from "./generated/Settings.js";
import type { Step } from "./generated/Step.js";
import { describeTrap } from "./imports.js";
import { Interruptions, TIMED_OUT } from "./interruptions.js";
import type { ToolName } from "./tools.js";
import { busyTurn } from "./turns.js";

export interface Caller extends HostEffects {
  signal?: AbortSignal | undefined;
  reader: Reader;
}

/** One instance of the core. After a trap its memory cannot be trusted, so it is dropped whole. */
interface Instance {
  tools: ToolsHandle;
  hasTrapped?: true;
}

/** Another call trapped, so this one starts again in a new instance. */
const LOST_INSTANCE = new Error("the core was replaced");

/** Both tools, apart from any host. Their calls share a cache. */
export class Driver {
  readonly #config: Config;
  #instance: Promise<Instance> | undefined;

  constructor(config: Config) {
    this.#config = config;
  }

  /** With no options there is nothing to check, and the core is not loaded until a call. */
  async settings(): Promise<Settings> {
    const { layers, problems } = this.#config;
    if (layers.length === 0) return { webfetch: true, websearch: true, problems };
    const settings = (await this.#load()).tools.settings() as Settings;
    return { ...settings, problems: [...problems, ...settings.problems] };
  }

  async run(tool: ToolName, args: unknown, caller: Caller): Promise<Answer> {
    caller.signal?.throwIfAborted();
    const instance = await this.#load();
    const json = JSON.stringify(args) ?? "";
    let call: CallHandle | undefined;
    const step = (reply?: Reply): Step =>
      this.#guard(instance, () => {
        call ??= instance.tools.call(tool, json, caller.reader);
        return call.step(reply, Date.now()) as Step;
      });
    try {
      return await drive(step, new Effects(caller, this.#config.directory), caller.signal);
    } catch (error) {
      if (error === LOST_INSTANCE) return await this.run(tool, args, caller);
      throw error;
    } finally {
      if (!instance.hasTrapped) call?.free();
    }
  }

  #load(): Promise<Instance> {
    return (this.#instance ??= instantiateCore().then((core) => ({
      tools: core.ToolsHandle.create(this.#config.layers),
    })));
  }

  #guard<T>(instance: Instance, enter: () => T): T {
    if (instance.hasTrapped) throw LOST_INSTANCE;
    try {
      return enter();
    } catch (error) {
      this.#instance = undefined;
      instance.hasTrapped = true;
      throw new Error(`The tool failed internally: ${describeTrap(error)}`, { cause: error });
    }
  }
}

async function drive(
  advance: (reply?: Reply) => Step,
  effects: Effects,
  signal: AbortSignal | undefined,
): Promise<Answer> {
  const interruptions = new Interruptions(signal);
  try {
    for (let reply: Reply | undefined; ;) {
      for (let turn = busyTurn(); turn; turn = busyTurn()) await turn;
      signal?.throwIfAborted();
      const step = advance(reply);
      if (step.state === "done") return step.answer;
      if (step.state === "failed") throw new Error(step.message);
      if (step.state === "refused") throw effects.refusal;
      reply = await interruptions.race(effects.perform(step.effect), step.deadline_ms);
      if (reply === TIMED_OUT) effects.stop();
    }
  } finally {
    interruptions.release();
    effects.stop();
    await effects.cleanedUp();
  }
}
