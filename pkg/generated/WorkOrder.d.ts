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
     * The bytes that it works on. The shim is told only their number, and copies them a slice at a
     * time, since a large copy would hold up the host.
     */
    body_bytes: number;
    /**
     * Names a step of the shim, whose output replaces the body before the job runs.
     */
    preparation: string | null;
};
