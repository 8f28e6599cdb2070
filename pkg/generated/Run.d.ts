/**
 * Text, left, baseline, width, font size, whether the font is monospaced, and whether a line ends.
 * Lengths are in points, from the top left of the page as it is shown.
 */
export type Run = [string, number, number, number, number, boolean, boolean];
