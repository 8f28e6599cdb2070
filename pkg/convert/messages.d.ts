/** What a worker is started with. */
export interface WorkerSetup {
    module: WebAssembly.Module;
    /** The pool sets its one element when the worker may take much memory. */
    mayGrow: Int32Array;
}
/** Only the core reads it. */
export type JobOutput = Uint8Array<ArrayBuffer>;
export type WorkerMessage = "ready" | "wants_to_grow" | {
    output: JobOutput;
} | {
    trap: string;
};
