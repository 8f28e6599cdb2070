import type { Extraction } from "./generated/Extraction.js";
export declare function extractPdf(data: Uint8Array): Promise<Extraction>;
