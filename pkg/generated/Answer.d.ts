import type { Attachment } from "./Attachment.js";
export type Answer = {
    title: string;
    output: string;
    attachment: Attachment | null;
};
