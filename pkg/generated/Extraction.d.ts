import type { Bookmark } from "./Bookmark.js";
import type { Run } from "./Run.js";
export type Extraction = {
    title: string;
    pages: Array<Array<Run>>;
    bookmarks: Array<Bookmark>;
    /**
     * The numbers of the pages that pdf.js failed on. They are empty in `pages`.
     */
    damaged_pages: Array<number>;
    was_cut: boolean;
    /**
     * The name of the error, if the file could not be opened.
     */
    error: string;
};
