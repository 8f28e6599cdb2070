import type { HostModels } from "./HostModels.js";
/**
 * What the host knows about who made the call.
 */
export type Reader = {
    reads_images: boolean;
    reads_pdfs: boolean;
    /**
     * Where the host cuts a result, if its config says so.
     */
    max_bytes: number | null;
    max_lines: number | null;
    /**
     * A terminal takes any length.
     */
    is_command: boolean;
    /**
     * `None` where no model can be prompted.
     */
    models: HostModels | null;
};
