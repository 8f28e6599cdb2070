/**
 * How much a page shows.
 */
export type PageText = {
    /**
     * Characters other than digits and white space.
     */
    letters: number;
    /**
     * Those outside navigation, headers and footers.
     */
    content_letters: number;
    /**
     * Whether it is still being parsed, or says that it is loading.
     */
    is_loading: boolean;
};
