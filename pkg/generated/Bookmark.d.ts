export type Bookmark = {
    title: string;
    /**
     * Both count from 0.
     */
    depth: number;
    page: number;
    top: number;
};
