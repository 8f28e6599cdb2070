import type { Layer } from "../generated/Layer.js";
import type { ToolsHandle } from "../generated/host.js";
/** Another call trapped, so this one starts again in a new instance. */
export declare const LOST_INSTANCE: Error;
export declare function loadInstance(): Promise<Instance>;
/** After a trap its memory cannot be trusted, so it is dropped whole. */
declare class Instance {
    #private;
    hasTrapped: boolean;
    constructor(createTools: (layers: Layer[]) => ToolsHandle);
    /** Runs code that enters the core. */
    guard<T>(enter: () => T): T;
    /** Makes a driver's tools on first need. It enters the core, so it belongs inside `guard`. */
    toolsOf(driver: WeakRef<object>, layers: Layer[]): ToolsHandle;
}
export {};
