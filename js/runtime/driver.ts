// Runs calls in the core. Most code is imported on first need, so that it adds nothing to the
// host's start.

import type { Config } from "../config.js";
import type { CopyBody, SharedResources } from "../effects/index.js";
import type { Answer } from "../generated/Answer.js";
import type { CallHandle, ToolsHandle } from "../generated/host.js";
import type { Settings } from "../generated/Settings.js";
import type { Step } from "../generated/Step.js";
import type { ToolName } from "../tools.js";
import type { Adapter } from "./adapter.js";
import { loadInstance, LOST_INSTANCE } from "./instance.js";
import type { Delivery } from "./run-call.js";

let runner: Promise<typeof import("./run-call.js")> | undefined;

/** Both tools, apart from any host. Their calls share a cache. */
export class Driver {
  readonly #config: Config;
  /** What the shared instance knows this driver by, without keeping it alive. */
  readonly #identity = new WeakRef<object>(this);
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
      loadInstance(),
      runner,
    ]);
    this.#resources ??= createResources(this.#config.directory);
    const json = JSON.stringify(args) ?? "";
    const tools = (): ToolsHandle => instance.toolsOf(this.#identity, this.#config.layers);
    let call: CallHandle | undefined;
    const step = (delivery?: Delivery): Step =>
      instance.guard(() => {
        if (isBudgetSpent()) tools().shrinkCache();
        call ??= tools().call(tool, json, adapter.caller);
        return call.step(delivery, Date.now()) as Step;
      });
    const copyBody: CopyBody = (...slice) => instance.guard(() => call?.copyBody(...slice));
    try {
      return await runCall({ step, copyBody }, adapter, this.#resources);
    } catch (error) {
      if (error === LOST_INSTANCE) return await this.run(tool, args, adapter);
      throw error;
    } finally {
      if (!instance.hasTrapped) {
        instance.guard(() => {
          call?.free();
          tools().limitCaches();
        });
      }
    }
  }
}
