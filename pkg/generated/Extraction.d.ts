import type { Bookmark } from "./Bookmark.js";
import type { Element } from "./Element.js";
import type { Font } from "./Font.js";
import type { PdfFailure } from "./PdfFailure.js";
import type { PdfLimit } from "./PdfLimit.js";
import type { PdfPage } from "./PdfPage.js";
/**
 * All that is known of a file.
 */
export type Extraction = {
    /**
     * The title in the file's metadata, which is often empty.
     */
    title: string;
    pages: Array<PdfPage>;
    fonts: Array<Font>;
    elements: Array<Element>;
    bookmarks: Array<Bookmark>;
    cut: PdfLimit | null;
    error: PdfFailure | null;
};
