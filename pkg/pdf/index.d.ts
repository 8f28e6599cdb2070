/** The JSON of the file's `Extraction`. */
export declare function extractPdf(source: Uint8Array): Promise<Uint8Array<ArrayBuffer>>;
