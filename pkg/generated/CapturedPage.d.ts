/**
 * A page as it is drawn, with its shadow roots and frames in place.
 */
export type CapturedPage = {
    /**
     * In UTF-8.
     */
    html: Uint8Array;
    is_cut: boolean;
};
