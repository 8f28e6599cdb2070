/**
 * An annotation's text, and the left, top, right and bottom of what it covers.
 */
export type Overlay = {
    text: string;
    area: [number, number, number, number];
};
