/**
 * A file for a model that can read it.
 */
export type Attachment = {
    /**
     * Its media type.
     */
    mime: string;
    /**
     * Its name, which has no path.
     */
    filename: string;
    /**
     * Its content.
     */
    bytes: Uint8Array;
};
