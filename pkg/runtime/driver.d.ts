import type { Config } from "../config.js";
import type { Answer } from "../generated/Answer.js";
import type { Settings } from "../generated/Settings.js";
import type { ToolName } from "../tools.js";
import type { Adapter } from "./adapter.js";
/** Both tools, apart from any host. Their calls share a cache. */
export declare class Driver {
    #private;
    constructor(config: Config);
    settings(): Promise<Settings>;
    run(tool: ToolName, args: unknown, adapter: Adapter): Promise<Answer>;
}
