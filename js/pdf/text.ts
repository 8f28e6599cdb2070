// Places the glyphs of the text operators. ISO 32000-1, sections 9.3 and 9.4.

import type { FontReader, Glyph } from "./fonts.js";
import { compose, IDENTITY, type Matrix } from "./geometry.js";
import type { Pen, RunBuilder } from "./runs.js";

/** The part of the graphics state that bears on where text is. */
export interface State {
  matrix: Matrix;
  font: FontReader;
  size: number;
  characterSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  renderingMode: number;
}

const FILL_AND_STROKE = 2;

/** In font sizes. More than this between letters sets words or cells apart. */
const MAX_TRACKING = 0.35;

/** Knows where the next glyph goes. */
export class TextCursor {
  readonly #runs: RunBuilder;
  #line = IDENTITY;
  /** How far along the line the cursor is, in text space. */
  #advance = 0;
  /** The text that stands for the glyphs of a marked span, and the place that they cover. */
  #replaced: { text: string; first?: [number, number, Pen, Glyph]; width: number } | undefined;

  constructor(runs: RunBuilder) {
    this.#runs = runs;
  }

  setLine(matrix: Matrix): void {
    [this.#line, this.#advance] = [matrix, 0];
    this.#runs.move();
  }

  moveLine(x: number, y: number): void {
    this.setLine(compose([1, 0, 0, 1, x, y], this.#line));
  }

  startReplacing(text: string): void {
    this.#replaced = { text, width: 0 };
  }

  endReplacing(): void {
    const { text = "", first, width = 0 } = this.#replaced ?? {};
    this.#replaced = undefined;
    if (!first) return;
    const [x, y, pen, glyph] = first;
    const isBlank = text.trim() === "";
    this.#runs.add({ ...glyph, text, isBlank, accent: undefined }, x, y, width, 0, pen);
  }

  /** `parts` are strings, and the adjustments between them. */
  show(parts: unknown[], state: State, element: number): void {
    const { font, size, characterSpacing, wordSpacing } = state;
    const [a, b, c, d, e, f] = compose(this.#line, state.matrix);
    const [alongX, alongY] = font.isVertical ? [-c, -d] : [a * state.stretch, b * state.stretch];
    const unit = Math.hypot(alongX, alongY);
    const height = Math.abs(a * d - b * c) / Math.hypot(a, b);
    const sign = Math.sign(size) / unit;
    const pen: Pen = {
      font,
      size: Math.abs(size) * height * font.scale,
      dx: alongX * sign,
      dy: alongY * sign,
      element,
      isStroked: state.renderingMode === FILL_AND_STROKE,
    };
    if (!(pen.size > 0 && unit > 0)) return;
    const [left, top] = [e + c * state.rise, f + d * state.rise];
    let tracking = 0;
    const draw = (glyph: Glyph): void => {
      const [x, y] = [left + alongX * this.#advance, top + alongY * this.#advance];
      const width = Math.abs(glyph.width * size) * unit;
      if (this.#replaced) {
        const [startX, startY] = (this.#replaced.first ??= [x, y, pen, glyph]);
        const end = (x - startX) * pen.dx + (y - startY) * pen.dy + width;
        this.#replaced.width = Math.max(this.#replaced.width, end);
      } else this.#runs.add(glyph, x, y, width, tracking, pen);
      this.#advance +=
        glyph.width * size + characterSpacing + (glyph.isSpaceCode ? wordSpacing : 0);
    };
    // Some writers space a few glyphs widely to save an operator, and that is no tracking.
    const isLong = parts.some((part) => typeof part === "string" && part.length > 3);
    if (characterSpacing > 0 && characterSpacing < MAX_TRACKING * size && isLong) {
      tracking = characterSpacing * unit;
    }
    for (const part of parts) {
      if (typeof part === "string") font.forEachGlyph(part, draw);
      else if (typeof part === "number")
        this.#advance -= ((font.isVertical ? -part : part) * size) / 1000;
    }
  }
}
