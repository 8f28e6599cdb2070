// Keeps an instance of the core and runs calls in it. Most code is imported on first need, so that
// it adds nothing to the host's start.
import { describeTrap } from "./imports.js";
/** Another call trapped, so this one starts again in a new instance. */
const LOST_INSTANCE = new Error("the core was replaced");
let driving;
/** Both tools, apart from any host. Their calls share a cache. */
export class Driver {
    #config;
    #instance;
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
    async run(tool, args, caller) {
        caller.signal?.throwIfAborted();
        driving ??= import("./drive.js");
        const [instance, { drive }] = await Promise.all([this.#load(), driving]);
        const json = JSON.stringify(args) ?? "";
        let call;
        const step = (reply) => this.#guard(instance, () => {
            call ??= instance.tools.call(tool, json, caller.reader);
            return call.step(reply, Date.now());
        });
        try {
            return await drive(step, caller, this.#config.directory);
        }
        catch (error) {
            if (error === LOST_INSTANCE)
                return await this.run(tool, args, caller);
            throw error;
        }
        finally {
            if (!instance.hasTrapped)
                call?.free();
        }
    }
    #load() {
        return (this.#instance ??= import("./core.js").then(async ({ instantiateCore }) => ({
            tools: (await instantiateCore()).ToolsHandle.create(this.#config.layers),
        })));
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
    }
}
