// Joins the glyphs of a page into runs: words in one font, on one baseline, with no wide gap.

import type { Run } from "../generated/Run.js";
import type { FontReader, Glyph } from "./fonts.js";
import { UNKNOWN } from "./fonts.js";
import { type Box, points } from "./geometry.js";
import { LimitError } from "./memory.js";

/** These are in font sizes. */
const MIN_WORD_GAP = 0.15;
const MAX_WORD_GAP = 0.65;
const MAX_OVERLAP = 0.35;
const MAX_DRIFT = 0.08;

/** An area that leads to an address. */
export interface Link {
  box: Box;
  url: string;
}

/** What the glyphs of one string share. */
export interface Pen {
  font: FontReader;
  size: number;
  /** The unit vector along the baseline. */
  dx: number;
  dy: number;
  element: number;
  /** Whether outlines are stroked as well as filled, which imitates bold. */
  isStroked: boolean;
}

/** How much more text the page may have. */
export interface Room {
  characters: number;
  runs: number;
}

interface OpenRun extends Pen {
  text: string;
  x: number;
  y: number;
  width: number;
  link: number;
  /** The latest glyph, and where along the run it starts. */
  last: Glyph;
  lastStart: number;
}

/** Takes glyphs in the order in which they are drawn. */
export class RunBuilder {
  readonly #runs: Run[] = [];
  readonly #view: Box;
  readonly #links: Link[];
  readonly #room: Room;
  #open: OpenRun | undefined;
  #followsBlank = false;
  #hasMoved = false;
  /** The links that the latest baseline passes through. */
  #near = { y: NaN, links: [] as number[] };

  constructor(view: Box, links: Link[], room: Room) {
    [this.#view, this.#links, this.#room] = [view, links, room];
  }

  /** Text that is placed anew may be in the next cell of a table, however small the gap. */
  move(): void {
    this.#hasMoved = true;
  }

  add(glyph: Glyph, x: number, y: number, width: number, tracking: number, pen: Pen): void {
    if (glyph.isBlank) {
      this.#followsBlank ||= glyph.text !== "";
      return;
    }
    const open = this.#open;
    const link = this.#links.length > 0 ? this.#linkAt(x + (pen.dx * width) / 2, y, pen.size) : 0;
    let isOnBaseline = false;
    if (open && open.dx === pen.dx && open.dy === pen.dy) {
      const start = (x - open.x) * pen.dx + (y - open.y) * pen.dy;
      const drift = Math.abs((y - open.y) * pen.dx - (x - open.x) * pen.dy) / pen.size;
      if ((glyph.accent ?? open.last.accent) && drift < 0.6) {
        if (this.#joinAccent(open, glyph, start, width, y, pen)) return;
      }
      isOnBaseline = drift < MAX_DRIFT;
      const gap = (start - open.width - tracking) / pen.size;
      const isSpaced = gap > MIN_WORD_GAP || (this.#followsBlank && gap > 0.03);
      const isAlike = open.font === pen.font && open.size === pen.size && open.link === link;
      const isNear = gap > -MAX_OVERLAP && gap < (this.#hasMoved ? MIN_WORD_GAP : MAX_WORD_GAP);
      if (
        isOnBaseline &&
        isAlike &&
        isNear &&
        open.element === pen.element &&
        open.isStroked === pen.isStroked
      ) {
        if (isSpaced) open.text += " ";
        if (isSpaced || glyph.text !== UNKNOWN || open.last.text !== UNKNOWN)
          open.text += glyph.text;
        open.width = Math.max(open.width, start + width);
        open.last = glyph;
        open.lastStart = start;
        this.#spend(glyph.text.length + Number(isSpaced));
        return;
      }
    }
    // What is outside the page is not shown, but a long line of code may run over its edge.
    const [, , right, bottom] = this.#view;
    if (!isOnBaseline && !(x + width >= 0 && x <= right && y >= 0 && y <= bottom + pen.size))
      return;
    this.#close();
    const text = this.#followsBlank && isOnBaseline ? ` ${glyph.text}` : glyph.text;
    const { font, size, dx, dy, element, isStroked } = pen;
    this.#room.runs--;
    this.#spend(text.length);
    this.#open = {
      font,
      size,
      dx,
      dy,
      element,
      isStroked,
      text,
      x,
      y,
      width,
      link,
      last: glyph,
      lastStart: 0,
    };
  }

  finish(): Run[] {
    this.#close();
    return this.#runs;
  }

  #spend(characters: number): void {
    this.#followsBlank = this.#hasMoved = false;
    if ((this.#room.characters -= characters) < 0 || this.#room.runs < 0) throw new LimitError();
  }

  /** TeX draws an accent and its letter as two glyphs, one over the other, in either order. */
  #joinAccent(
    open: OpenRun,
    glyph: Glyph,
    start: number,
    width: number,
    y: number,
    pen: Pen,
  ): boolean {
    const [accent, letter] = glyph.accent ? [glyph, open.last] : [open.last, glyph];
    const shift = Math.abs(start + width / 2 - (open.lastStart + open.width) / 2);
    if (letter.accent || shift > 0.22 * pen.size || !/^\p{L}$/u.test(letter.text)) return false;
    const text = (letter.text.replace("ı", "i").replace("ȷ", "j") + accent.accent).normalize("NFC");
    if (open.text.trim() === accent.text) {
      // Over a capital the accent is raised, and the run belongs on the letter's baseline.
      open.text = open.text.replace(accent.text, "");
      open.y = pen.dy === 0 ? y : open.y;
      open.font = pen.font;
    } else open.text = open.text.slice(0, -open.last.text.length);
    open.text += text;
    if (letter === glyph) open.width = start + width;
    open.last = { ...letter, text };
    this.#spend(1);
    return true;
  }

  /** Counts from 1. */
  #linkAt(x: number, baseline: number, size: number): number {
    const y = baseline - 0.3 * size;
    if (y !== this.#near.y) {
      const links: number[] = [];
      this.#links.forEach(({ box }, index) => box[1] <= y && y <= box[3] && links.push(index));
      this.#near = { y, links };
    }
    for (const index of this.#near.links) {
      const box = this.#links[index]?.box;
      if (box && box[0] <= x && x <= box[2]) return index + 1;
    }
    return 0;
  }

  #close(): void {
    if (!this.#open) return;
    const { text, x, y, width, size, font, dx, dy, link, element, isStroked } = this.#open;
    const eighths = Math.atan2(dy, dx) / (Math.PI / 4);
    // Text at a slant, such as a watermark, is in no line with the rest.
    const isSlanted = Math.abs(eighths / 2 - Math.round(eighths / 2)) > 0.1;
    const turns = (Math.round(eighths / 2) & 3) + (isSlanted ? 4 : 0);
    const face = 2 * font.index + Number(isStroked);
    this.#runs.push([
      text,
      points(x),
      points(y),
      points(width),
      points(size),
      face,
      turns,
      link,
      element,
    ]);
    this.#open = undefined;
  }
}
