// Finds the level and upright lines that a page draws, which may be a table's rules.

import type { Box, Matrix } from "./geometry.js";
import { points } from "./geometry.js";

/** In points. */
const MAX_THICKNESS = 2.5;
const MIN_LENGTH = 3;

/** A page with more is a drawing, and its tables are found by alignment. */
const MAX_RULES = 8000;

/** Takes the operators that build and paint paths. */
export class RuleFinder {
  readonly #rules: Box[] = [];
  /** The straight sides of the current path, and the bounds of each of its parts. */
  #sides: Box[] = [];
  #parts: Box[] = [];
  #start: [number, number] = [0, 0];
  #at: [number, number] = [0, 0];

  get rules(): Box[] {
    return this.#rules.length < MAX_RULES ? this.#rules : [];
  }

  moveTo(x: number, y: number, matrix: Matrix): void {
    this.#start = this.#at = transform(x, y, matrix);
    if (this.#parts.length < MAX_RULES) this.#parts.push([...this.#at, ...this.#at]);
  }

  lineTo(x: number, y: number, matrix: Matrix): void {
    this.#reach(transform(x, y, matrix), true);
  }

  curveTo(x: number, y: number, matrix: Matrix): void {
    this.#reach(transform(x, y, matrix), false);
  }

  rectangle(x: number, y: number, width: number, height: number, matrix: Matrix): void {
    this.moveTo(x, y, matrix);
    this.lineTo(x + width, y, matrix);
    this.lineTo(x + width, y + height, matrix);
    this.lineTo(x, y + height, matrix);
    this.close();
  }

  close(): void {
    this.#reach(this.#start, true);
  }

  stroke(): void {
    this.#keep(this.#sides);
  }

  fill(): void {
    this.#keep(this.#parts);
  }

  discard(): void {
    [this.#sides, this.#parts] = [[], []];
  }

  #reach(to: [number, number], isStraight: boolean): void {
    const side: Box = [...this.#at, ...this.#at];
    for (const box of [side, this.#parts.at(-1) ?? side]) {
      box[0] = Math.min(box[0], to[0]);
      box[1] = Math.min(box[1], to[1]);
      box[2] = Math.max(box[2], to[0]);
      box[3] = Math.max(box[3], to[1]);
    }
    if (isStraight && this.#sides.length < MAX_RULES) this.#sides.push(side);
    this.#at = to;
  }

  #keep(boxes: Box[]): void {
    for (const box of boxes) {
      const [width, height] = [box[2] - box[0], box[3] - box[1]];
      const isRule =
        Math.min(width, height) <= MAX_THICKNESS && Math.max(width, height) >= MIN_LENGTH;
      if (isRule && this.#rules.length < MAX_RULES) this.#rules.push(box.map(points) as Box);
    }
    this.discard();
  }
}

function transform(x: number, y: number, matrix: Matrix): [number, number] {
  return [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
}
