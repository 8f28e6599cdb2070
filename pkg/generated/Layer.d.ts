import type { Author } from "./Author.js";
/**
 * One source of options.
 */
export type Layer = {
    /**
     * What reports call it, such as a file's path.
     */
    source: string;
    /**
     * Its JSONC, or why that could not be read.
     */
    content: {
        Ok: Uint8Array;
    } | {
        Err: string;
    };
    /**
     * Who wrote it.
     */
    author: Author;
};
