// Keeps an instance of the core and runs calls in it. Most code is imported on first need, so that
// it adds nothing to the host's start.

import type { Config } from "./config.js";
import type { Caller } from "./drive.js";
import type { Answer } from "./generated/Answer.js";
import type { CallHandle, ToolsHandle } from "./generated/core.js";
import type { Reply } from "./generated/Reply.js";
import type { Settings } from "./generated/Settings.js";
import type { Step } from "./generated/Step.js";
import { describeTrap } from "./imports.js";
import type { ToolName } from "./tools.js";

/** One instance of the core. After a trap its memory cannot be trusted, so it is dropped whole. */
interface Instance {
  tools: ToolsHandle;
  hasTrapped?: true;
}

/** Another call trapped, so this one starts again in a new instance. */
const LOST_INSTANCE = new Error("the core was replaced");

let driving: Promise<typeof import("./drive.js")> | undefined;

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
    driving ??= import("./drive.js");
    const [instance, { drive }] = await Promise.all([this.#load(), driving]);
    const json = JSON.stringify(args) ?? "";
    let call: CallHandle | undefined;
    const step = (reply?: Reply): Step =>
      this.#guard(instance, () => {
        call ??= instance.tools.call(tool, json, caller.reader);
        return call.step(reply, Date.now()) as Step;
      });
    try {
      return await drive(step, caller, this.#config.directory);
    } catch (error) {
      if (error === LOST_INSTANCE) return await this.run(tool, args, caller);
      throw error;
    } finally {
      if (!instance.hasTrapped) call?.free();
    }
  }

  #load(): Promise<Instance> {
    return (this.#instance ??= import("./core.js").then(async ({ instantiateCore }) => ({
      tools: (await instantiateCore()).ToolsHandle.create(this.#config.layers),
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
