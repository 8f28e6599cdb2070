import type { PageObject } from "./library.js";
/** `[a, b, c, d, e, f]` takes (x, y) to (ax + cy + e, bx + dy + f). */
export type Matrix = [number, number, number, number, number, number];
/** Left, top, right and bottom. */
export type Box = [number, number, number, number];
export declare const IDENTITY: Matrix;
/** The transform that applies `first`, and then `second`. */
export declare function compose(first: Matrix, second: Matrix): Matrix;
export declare function transformBox(box: Box, [a, b, c, d, e, f]: Matrix): Box;
/** The transform from the page's own space to points from the top left of the page as shown. */
export declare function viewMatrix({ view: [left, bottom, right, top], rotate }: PageObject): Matrix;
/** Rounds a length so that it is short in JSON, which has no number for infinity. */
export declare function points(length: number, stepsInAPoint?: number): number;
