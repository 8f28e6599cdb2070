/**
 * Why some of a page's text may be missing.
 */
export type PageFault = "damaged" | "too_complex" | "unexpected";
