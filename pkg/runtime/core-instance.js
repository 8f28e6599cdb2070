// Keeps an instance of the core and runs calls in it. Most code is imported on first need, so that
// it adds nothing to the host's start.
import { describeTrap, watchHeartbeat } from "./imports.js";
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
    #resources;
    constructor(config) {
        this.#config = config;
    }
    /** With no options there is nothing to check, and the core is not loaded until a call. */
    async settings() {
        const { layers, problems } = this.#config;
        if (layers.length === 0)
            return { webfetch: true, websearch: true, problems };
        const settings = (await this.#load()).tools.settings();
        return { ...settings, problems: [...problems, ...settings.problems] };
    }
    async run(tool, args, adapter) {
        adapter.signal?.throwIfAborted();
        runner ??= import("./run-call.js").catch((error) => {
            runner = undefined;
            throw error;
        });
        const [instance, { runCall, createResources }] = await Promise.all([this.#load(), runner]);
        this.#resources ??= createResources(this.#config.directory);
        const json = JSON.stringify(args) ?? "";
        let call;
        const step = (delivery) => this.#guard(instance, () => {
            call ??= instance.tools.call(tool, json, adapter.caller);
            return call.step(delivery, Date.now());
        });
        try {
            return await runCall(step, adapter, this.#resources);
        }
        catch (error) {
            if (error === LOST_INSTANCE)
                return await this.run(tool, args, adapter);
            throw error;
        }
        finally {
            if (!instance.hasTrapped)
                call?.free();
        }
    }
    #load() {
        return (this.#instance ??= this.#create().catch((error) => {
            this.#instance = undefined;
            throw error;
        }));
    }
    async #create() {
        const { instantiateCore } = await import("./core.js");
        return { tools: (await instantiateCore()).ToolsHandle.create(this.#config.layers) };
    }
    #guard(instance, enter) {
        if (instance.hasTrapped)
            throw LOST_INSTANCE;
        try {
            return enter();
        }
        catch (error) {
            this.#instance = undefined;
            instance.hasTrapped = true;
            throw new Error(`The tool failed internally: ${describeTrap(error)}`, { cause: error });
        }
        finally {
            heartbeats = 0;
        }
    }
}
