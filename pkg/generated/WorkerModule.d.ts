/**
 * A WebAssembly module that workers run. Each is compiled when a job first needs it.
 */
export type WorkerModule = "web" | "documents";
