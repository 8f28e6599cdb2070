/**
 * Why the later pages were not read.
 */
export type PdfLimit = "characters" | "work";
