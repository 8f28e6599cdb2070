/**
 * What exploring a page did not bring out.
 */
export type PageGaps = {
    /**
     * The number of tabs and disclosures whose content was not read.
     */
    closed_count: number;
    /**
     * The labels of the first few of those.
     */
    closed_labels: Array<string>;
    /**
     * Whether a part that is drawn on scrolling was not read to its end.
     */
    lacks_scrolled_parts: boolean;
};
