/**
 * An entry of the outline. `depth` and `page` count from 0.
 */
export type Bookmark = {
    title: string;
    depth: number;
    page: number;
    top: number;
};
