import type { WorkerModule } from "../generated/WorkerModule.js";
export type ModuleName = "options" | "host" | WorkerModule;
/** A failure is not remembered, since the file may be back by the next call. */
export declare function compileModule(name: ModuleName): Promise<WebAssembly.Module>;
