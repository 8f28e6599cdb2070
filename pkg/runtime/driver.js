// Runs calls in the core. Most code is imported on first need, so that it adds nothing to the
// host's start.
import { loadInstance, LOST_INSTANCE } from "./instance.js";
let runner;
/** Both tools, apart from any host. Their calls share a cache. */
export class Driver {
    #config;
    /** What the shared instance knows this driver by, without keeping it alive. */
    #identity = new WeakRef(this);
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
            loadInstance(),
            runner,
        ]);
        this.#resources ??= createResources(this.#config.directory);
        const json = JSON.stringify(args) ?? "";
        const tools = () => instance.toolsOf(this.#identity, this.#config.layers);
        let call;
        const step = (delivery) => instance.guard(() => {
            if (isBudgetSpent())
                tools().shrinkCache();
            call ??= tools().call(tool, json, adapter.caller);
            return call.step(delivery, Date.now());
        });
        const copyBody = (...slice) => instance.guard(() => call?.copyBody(...slice));
        try {
            return await runCall({ step, copyBody }, adapter, this.#resources);
        }
        catch (error) {
            if (error === LOST_INSTANCE)
                return await this.run(tool, args, adapter);
            throw error;
        }
        finally {
            if (!instance.hasTrapped) {
                instance.guard(() => {
                    call?.free();
                    tools().limitCaches();
                });
            }
        }
    }
}
