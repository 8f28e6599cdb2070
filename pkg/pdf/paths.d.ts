import type { Drawing } from "../generated/Drawing.js";
import type { Box, Matrix } from "./geometry.js";
/** Takes the operators that build and paint paths. */
export declare class PathReader {
    #private;
    get drawing(): Drawing;
    moveTo(x: number, y: number, matrix: Matrix): void;
    lineTo(x: number, y: number, matrix: Matrix): void;
    curveTo(x: number, y: number, matrix: Matrix): void;
    rectangle(x: number, y: number, width: number, height: number, matrix: Matrix): void;
    close(): void;
    stroke(): void;
    fill(): void;
    /** dvips and Ghostscript draw a rule as a stretched image. */
    image(matrix: Matrix): void;
    /** Keeps the box if it is thin and long enough to be a line. */
    addRule(box: Box): void;
    discard(): void;
}
