import type { ArgumentsSchema } from "../schema.js";
export declare const WEBFETCH_DESCRIPTION: string;
export declare const WEBFETCH_SCHEMA: ArgumentsSchema;
