import type { WorkOrder } from "../generated/WorkOrder.js";
/** A work order with its body. */
export interface Job extends Omit<WorkOrder, "body_bytes"> {
    body: Uint8Array<ArrayBuffer>;
}
/** A job for a worker. */
export interface JobRequest {
    order: Job;
    /** Only a worker's first job in a module comes with that module. */
    module?: WebAssembly.Module;
}
/** Gives an idle worker the `web` module, to warm it up with. It has no reply. */
export interface WarmUpRequest {
    warmUp: WebAssembly.Module;
}
/** What a worker is started with. */
export interface WorkerSetup {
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
