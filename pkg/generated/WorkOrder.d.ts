import type { WorkerModule } from "./WorkerModule.js";
/**
 * A job on its way to a worker.
 */
export type WorkOrder = {
    /**
     * The module that holds the job.
     */
    module: WorkerModule;
    /**
     * The job's name in that module's list.
     */
    name: string;
    /**
     * The job's fields, as JSON.
     */
    input: string;
    /**
     * The bytes that it works on.
     */
    body: Uint8Array<ArrayBuffer>;
    /**
     * Names a step of the shim, whose output replaces the body before the job runs.
     */
    preparation: string | null;
};
