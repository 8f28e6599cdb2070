// Keeps an instance of the core and runs calls in it. Most code is imported on first need, so that
// it adds nothing to the host's start.

import type { Config } from "../config.js";
import type { CopyBody, SharedResources } from "../effects/index.js";
import type { Answer } from "../generated/Answer.js";
import type { CallHandle, ToolsHandle } from "../generated/host.js";
import type { Settings } from "../generated/Settings.js";
import type { Step } from "../generated/Step.js";
import type { ToolName } from "../tools.js";
import type { Adapter } from "./adapter.js";
import { describeTrap, watchHeartbeat } from "./imports.js";
import { type InstanceOwner, limitInstances } from "./instances.js";
import type { Delivery } from "./run-call.js";

/** One instance of the core. After a trap its memory cannot be trusted, so it is dropped whole. */
interface Instance {
  tools: ToolsHandle;
  hasTrapped?: true;
}

/** Another call trapped, so this one starts again in a new instance. */
const LOST_INSTANCE = new Error("the core was replaced");

/** A step should take milliseconds. One that has done about a second's work is a fault of ours. */
const MAX_STEP_HEARTBEATS = 40_000;

let heartbeats = 0;
watchHeartbeat(() => {
  if (++heartbeats > MAX_STEP_HEARTBEATS) throw new Error("a step held up the host");
});

let runner: Promise<typeof import("./run-call.js")> | undefined;

/** Both tools, apart from any host. Their calls share a cache. */
export class Driver implements InstanceOwner {
  readonly #config: Config;
  #instance: Promise<Instance> | undefined;
  /** The memory of `#instance`, once that has loaded. */
  #memory: WebAssembly.Memory | undefined;
  #runningCalls = 0;
  #resources: SharedResources | undefined;

  constructor(config: Config) {
    this.#config = config;
  }

  async settings(): Promise<Settings> {
    const { layers, problems } = this.#config;
    if (layers.every(({ author }) => author === "adapter")) {
      return { webfetch: true, websearch: true, problems };
    }
    const { compileModule } = await import("./modules.js");
    const [module, { instantiate }] = await Promise.all([
      compileModule("options"),
      import("../generated/options.js"),
    ]);
    const settings = instantiate(module).readSettings(layers) as Settings;
    // The first call then finds its module compiled, or else reports why it is not.
    setTimeout(() => compileModule("host").catch(() => {})).unref();
    return { ...settings, problems: [...problems, ...settings.problems] };
  }

  async run(tool: ToolName, args: unknown, adapter: Adapter): Promise<Answer> {
    adapter.signal?.throwIfAborted();
    runner ??= import("./run-call.js").catch((error: unknown) => {
      runner = undefined;
      throw error;
    });
    const [instance, { runCall, createResources, isBudgetSpent }] = await Promise.all([
      this.#load(),
      runner,
    ]);
    this.#resources ??= createResources(this.#config.directory);
    const json = JSON.stringify(args) ?? "";
    let call: CallHandle | undefined;
    const step = (delivery?: Delivery): Step =>
      this.#guard(instance, () => {
        if (isBudgetSpent()) instance.tools.shrinkCache();
        call ??= instance.tools.call(tool, json, adapter.caller);
        return call.step(delivery, Date.now()) as Step;
      });
    const copyBody: CopyBody = (...slice) => this.#guard(instance, () => call?.copyBody(...slice));
    this.#runningCalls++;
    try {
      return await runCall({ step, copyBody }, adapter, this.#resources);
    } catch (error) {
      if (error === LOST_INSTANCE) return await this.run(tool, args, adapter);
      throw error;
    } finally {
      if (!instance.hasTrapped) call?.free();
      this.#runningCalls--;
      limitInstances(this);
    }
  }

  instanceBytes(): number {
    return this.#memory?.buffer.byteLength ?? 0;
  }

  dropInstanceIfIdle(): void {
    if (this.#runningCalls === 0) this.#instance = this.#memory = undefined;
  }

  #load(): Promise<Instance> {
    return (this.#instance ??= this.#create().catch((error: unknown) => {
      this.#instance = undefined;
      throw error;
    }));
  }

  async #create(): Promise<Instance> {
    const [module, { instantiate }] = await Promise.all([
      import("./modules.js").then(({ compileModule }) => compileModule("host")),
      import("../generated/host.js"),
    ]);
    const { ToolsHandle, memory } = instantiate(module);
    this.#memory = memory;
    return { tools: ToolsHandle.create(this.#config.layers) };
  }

  #guard<T>(instance: Instance, enter: () => T): T {
    if (instance.hasTrapped) throw LOST_INSTANCE;
    try {
      return enter();
    } catch (error) {
      this.#instance = this.#memory = undefined;
      instance.hasTrapped = true;
      throw new Error(`The tool failed internally: ${describeTrap(error)}`, { cause: error });
    } finally {
      heartbeats = 0;
    }
  }
}
