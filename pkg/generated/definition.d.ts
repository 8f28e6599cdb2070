import type { ArgumentsSchema } from "../schema.js";
export declare const WEBFETCH_DESCRIPTION: string;
export declare const WEBFETCH_SCHEMA: ArgumentsSchema;
export declare const WEBSEARCH_DESCRIPTION: string;
export declare const WEBSEARCH_SCHEMA: ArgumentsSchema;
export declare const WEBFETCH_DESCRIPTION_WITHOUT_PROMPT: string;
export declare const MAX_PDF_CHARACTERS: number;
export declare const MAX_FILE_BYTES: number;
