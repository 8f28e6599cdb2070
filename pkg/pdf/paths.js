// Sorts what a page's paths draw into thin lines and the curves of figures.
import { points, transformBox } from "./geometry.js";
/** These are in points. */
const MAX_THICKNESS = 3.1;
const MIN_LENGTH = 2;
const MAX_SLANT = 1;
/** A page with more rules is a drawing, and its tables are found by alignment. */
const MAX_SHAPES = 8000;
/** Takes the operators that build and paint paths. */
export class PathReader {
    #drawing = { rules: [], curves: [] };
    /** The level and upright sides of the current path. */
    #sides = [];
    #subpaths = [];
    #start = [0, 0];
    #at = [0, 0];
    get drawing() {
        const { rules, curves } = this.#drawing;
        return { rules: rules.length < MAX_SHAPES ? rules : [], curves };
    }
    moveTo(x, y, matrix) {
        this.#start = this.#at = transform(x, y, matrix);
        if (this.#subpaths.length < MAX_SHAPES)
            this.#subpaths.push({ box: [...this.#at, ...this.#at], isCurved: false });
    }
    lineTo(x, y, matrix) {
        this.#reach(transform(x, y, matrix), true);
    }
    curveTo(x, y, matrix) {
        this.#reach(transform(x, y, matrix), false);
    }
    rectangle(x, y, width, height, matrix) {
        this.moveTo(x, y, matrix);
        this.lineTo(x + width, y, matrix);
        this.lineTo(x + width, y + height, matrix);
        this.lineTo(x, y + height, matrix);
        this.close();
    }
    close() {
        this.#reach(this.#start, true);
    }
    stroke() {
        for (const side of this.#sides)
            this.addRule(side);
        for (const { box, isCurved } of this.#subpaths)
            if (isCurved)
                add(this.#drawing.curves, box);
        this.discard();
    }
    fill() {
        for (const { box, isCurved } of this.#subpaths) {
            if (isCurved && thickness(box) > MAX_SLANT)
                add(this.#drawing.curves, box);
            else
                this.addRule(box);
        }
        this.discard();
    }
    /** dvips and Ghostscript draw a rule as a stretched image. */
    image(matrix) {
        this.addRule(transformBox([0, 0, 1, 1], matrix));
    }
    /** Keeps the box if it is thin and long enough to be a line. */
    addRule(box) {
        const length = Math.max(box[2] - box[0], box[3] - box[1]);
        if (thickness(box) <= Math.min(MAX_THICKNESS, length / 1.5) && length >= MIN_LENGTH)
            add(this.#drawing.rules, box);
    }
    discard() {
        [this.#sides, this.#subpaths] = [[], []];
    }
    #reach(to, isStraight) {
        const side = [...this.#at, ...this.#at];
        const subpath = this.#subpaths.at(-1);
        for (const box of [side, subpath?.box ?? side]) {
            box[0] = Math.min(box[0], to[0]);
            box[1] = Math.min(box[1], to[1]);
            box[2] = Math.max(box[2], to[0]);
            box[3] = Math.max(box[3], to[1]);
        }
        if (subpath)
            subpath.isCurved ||= thickness(side) > MAX_SLANT;
        if (isStraight && thickness(side) <= MAX_SLANT && this.#sides.length < MAX_SHAPES)
            this.#sides.push(side);
        this.#at = to;
    }
}
function add(shapes, box) {
    if (shapes.length < MAX_SHAPES)
        shapes.push(box.map((length) => points(length)));
}
function thickness(box) {
    return Math.min(box[2] - box[0], box[3] - box[1]);
}
function transform(x, y, matrix) {
    return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}
