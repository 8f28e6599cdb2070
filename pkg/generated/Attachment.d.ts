/**
 * A file for a model that can read it.
 */
export type Attachment = {
    mime: string;
    filename: string;
    bytes: Uint8Array;
};
