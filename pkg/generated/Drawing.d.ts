/**
 * The left, top, right and bottom of each shape on a page.
 */
export type Drawing = {
    /**
     * Thin lines that are level or upright.
     */
    rules: Array<[number, number, number, number]>;
    /**
     * Shapes with a curved or slanted side.
     */
    curves: Array<[number, number, number, number]>;
};
