import type { PageObject, PdfDocument } from "./library.js";
/** Gives each page in order, and `undefined` in place of one that is damaged. */
export declare function pagesOf(pdf: PdfDocument): AsyncGenerator<PageObject | undefined>;
