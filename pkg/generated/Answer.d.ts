import type { Attachment } from "./Attachment.js";
/**
 * The result of a call.
 */
export type Answer = {
    /**
     * What the host shows its user for the call.
     */
    title: string;
    /**
     * What the model reads.
     */
    output: string;
    /**
     * An image or a document that goes with the output.
     */
    attachment: Attachment | null;
};
