import type { Box, Matrix } from "./geometry.js";
/** Takes the operators that build and paint paths. */
export declare class RuleFinder {
    #private;
    get rules(): Box[];
    moveTo(x: number, y: number, matrix: Matrix): void;
    lineTo(x: number, y: number, matrix: Matrix): void;
    curveTo(x: number, y: number, matrix: Matrix): void;
    rectangle(x: number, y: number, width: number, height: number, matrix: Matrix): void;
    close(): void;
    stroke(): void;
    fill(): void;
    discard(): void;
}
