// Keeps an instance of the core and runs calls in it. Most code is imported on first need, so that
// it adds nothing to the host's start.
import { describeTrap, watchHeartbeat } from "./imports.js";
import { limitInstances } from "./instances.js";
/** Another call trapped, so this one starts again in a new instance. */
const LOST_INSTANCE = new Error("the core was replaced");
/** A step should take milliseconds. One that has done about a second's work is a fault of ours. */
const MAX_STEP_HEARTBEATS = 40_000;
let heartbeats = 0;
watchHeartbeat(() => {
    if (++heartbeats > MAX_STEP_HEARTBEATS)
        throw new Error("a step held up the host");
});
let runner;
/** Both tools, apart from any host. Their calls share a cache. */
export class Driver {
    #config;
    #instance;
    /** The memory of `#instance`, once that has loaded. */
    #memory;
    #runningCalls = 0;
    #resources;
    constructor(config) {
        this.#config = config;
    }
    async settings() {
        const { layers, problems } = this.#config;
        if (layers.every(({ author }) => author === "adapter")) {
            return { webfetch: true, websearch: true, problems };
        }
        const { compileModule } = await import("./modules.js");
        const [module, { instantiate }] = await Promise.all([
            compileModule("options"),
            import("../generated/options.js"),
        ]);
        const settings = instantiate(module).readSettings(layers);
        // The first call then finds its module compiled, or else reports why it is not.
        setTimeout(() => compileModule("host").catch(() => { })).unref();
        return { ...settings, problems: [...problems, ...settings.problems] };
    }
    async run(tool, args, adapter) {
        adapter.signal?.throwIfAborted();
        runner ??= import("./run-call.js").catch((error) => {
            runner = undefined;
            throw error;
        });
        const [instance, { runCall, createResources, isBudgetSpent }] = await Promise.all([
            this.#load(),
            runner,
        ]);
        this.#resources ??= createResources(this.#config.directory);
        const json = JSON.stringify(args) ?? "";
        let call;
        const step = (delivery) => this.#guard(instance, () => {
            if (isBudgetSpent())
                instance.tools.shrinkCache();
            call ??= instance.tools.call(tool, json, adapter.caller);
            return call.step(delivery, Date.now());
        });
        const copyBody = (...slice) => this.#guard(instance, () => call?.copyBody(...slice));
        this.#runningCalls++;
        try {
            return await runCall({ step, copyBody }, adapter, this.#resources);
        }
        catch (error) {
            if (error === LOST_INSTANCE)
                return await this.run(tool, args, adapter);
            throw error;
        }
        finally {
            if (!instance.hasTrapped)
                call?.free();
            this.#runningCalls--;
            limitInstances(this);
        }
    }
    instanceBytes() {
        return this.#memory?.buffer.byteLength ?? 0;
    }
    dropInstanceIfIdle() {
        if (this.#runningCalls === 0)
            this.#instance = this.#memory = undefined;
    }
    #load() {
        return (this.#instance ??= this.#create().catch((error) => {
            this.#instance = undefined;
            throw error;
        }));
    }
    async #create() {
        const [module, { instantiate }] = await Promise.all([
            import("./modules.js").then(({ compileModule }) => compileModule("host")),
            import("../generated/host.js"),
        ]);
        const { ToolsHandle, memory } = instantiate(module);
        this.#memory = memory;
        return { tools: ToolsHandle.create(this.#config.layers) };
    }
    #guard(instance, enter) {
        if (instance.hasTrapped)
            throw LOST_INSTANCE;
        try {
            return enter();
        }
        catch (error) {
            this.#instance = this.#memory = undefined;
            instance.hasTrapped = true;
            throw new Error(`The tool failed internally: ${describeTrap(error)}`, { cause: error });
        }
        finally {
            heartbeats = 0;
        }
    }
}
