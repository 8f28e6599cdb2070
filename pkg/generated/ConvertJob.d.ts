import type { Form } from "./Form.js";
import type { Rendition } from "./Rendition.js";
export type ConvertJob = {
    /**
     * For a PDF, the shim first replaces these with the JSON of its `Extraction`.
     */
    bytes: Uint8Array<ArrayBuffer>;
    was_cut: boolean;
    content_type: string | null;
    url: string;
    rendition: Rendition;
    /**
     * Set for a reply of a site's API, which becomes a digest and no content.
     */
    form: Form | null;
};
