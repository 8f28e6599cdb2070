import type { Attachment } from "./Attachment.js";
/**
 * The result of a call.
 */
export type Answer = {
    title: string;
    output: string;
    attachment: Attachment | null;
};
