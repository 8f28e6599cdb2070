/**
 * How much a page shows.
 */
export type PageText = {
    /**
     * The number of characters other than digits and white space.
     */
    letters: number;
    /**
     * How many of those are outside navigation, headers, footers and dialogs.
     */
    content_letters: number;
    /**
     * Whether it is still being parsed, or says that it is loading.
     */
    is_loading: boolean;
    /**
     * Whether scripts that its HTML names have yet to run.
     */
    is_starting: boolean;
    /**
     * Whether it shows a dialog, or a banner that asks for consent.
     */
    has_dialog: boolean;
};
