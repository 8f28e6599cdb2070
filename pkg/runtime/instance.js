// The instance of the `host` module. All drivers of a process share one, so that what one cache
// gives up serves the next. The memory of a dropped instance would have to wait for the collector.
import { describeTrap, watchHeartbeat } from "./imports.js";
/** Another call trapped, so this one starts again in a new instance. */
export const LOST_INSTANCE = new Error("the core was replaced");
/** A step should take milliseconds. One that has done about a second's work is a fault of ours. */
const MAX_STEP_HEARTBEATS = 40_000;
let heartbeats = 0;
watchHeartbeat(() => {
    if (++heartbeats > MAX_STEP_HEARTBEATS)
        throw new Error("a step held up the host");
});
let current;
export function loadInstance() {
    return (current ??= createInstance().catch((error) => {
        current = undefined;
        throw error;
    }));
}
async function createInstance() {
    const [module, { instantiate }] = await Promise.all([
        import("./modules.js").then(({ compileModule }) => compileModule("host")),
        import("../generated/host.js"),
    ]);
    const { ToolsHandle } = instantiate(module);
    return new Instance((layers) => ToolsHandle.create(layers));
}
/** After a trap its memory cannot be trusted, so it is dropped whole. */
class Instance {
    hasTrapped = false;
    #createTools;
    /** Each driver's tools. They are freed here, since a finalizer could run after a trap. */
    #tools = new Map();
    constructor(createTools) {
        this.#createTools = createTools;
    }
    /** Runs code that enters the core. */
    guard(enter) {
        if (this.hasTrapped)
            throw LOST_INSTANCE;
        try {
            return enter();
        }
        catch (error) {
            current = undefined;
            this.hasTrapped = true;
            throw new Error(`The tool failed internally: ${describeTrap(error)}`, { cause: error });
        }
        finally {
            heartbeats = 0;
        }
    }
    /** Makes a driver's tools on first need. It enters the core, so it belongs inside `guard`. */
    toolsOf(driver, layers) {
        let tools = this.#tools.get(driver);
        if (!tools) {
            this.#freeUnusedTools();
            this.#tools.set(driver, (tools = this.#createTools(layers)));
        }
        return tools;
    }
    #freeUnusedTools() {
        for (const [driver, tools] of this.#tools) {
            if (driver.deref())
                continue;
            this.#tools.delete(driver);
            tools.free();
        }
    }
}
