/**
 * A job on its way to a worker.
 */
export type WorkOrder = {
    name: string;
    /**
     * The job's fields, as JSON.
     */
    input: string;
    body: Uint8Array<ArrayBuffer>;
    is_pdf: boolean;
};
