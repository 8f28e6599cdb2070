// Records where each glyph of a page is, in few bytes. The core decides where words end.
import { points } from "./geometry.js";
import { LimitError } from "./memory.js";
/** The two marks among a string's codes. `GlyphString` in the core explains them. */
const SHIFT = " ";
const MOVE = "!";
/** Shifts are whole hundredths of the font's em. */
const SHIFTS_IN_AN_EM = 100;
const MAX_SHIFT = 1e6;
/** A glyph that is further off the baseline than this, in points, starts a new string. */
const MAX_DRIFT = 0.05;
/** Takes glyphs in the order in which they are drawn. */
export class StringBuilder {
    #strings = [];
    #room;
    #open;
    #hasMoved = false;
    constructor(room) {
        this.#room = room;
    }
    /** Notes that the content stream places the next glyph anew. */
    move() {
        this.#hasMoved = true;
    }
    add(glyph, x, y, pen) {
        if ((this.#room.characters -= glyph.length) < 0)
            throw new LimitError();
        const open = this.#reach(x, y, pen) ?? this.#start(x, y, pen);
        open.codes += glyph.code;
        open.next += glyph.width * pen.em + pen.spacing;
        this.#hasMoved = false;
    }
    finish() {
        this.#close();
        return this.#strings;
    }
    /** Brings the open string to this point, if the point is on its baseline. */
    #reach(x, y, pen) {
        const open = this.#open;
        if (!open || !isSame(open.pen, pen))
            return undefined;
        open.pen = pen;
        const drift = (y - open.y) * pen.dx - (x - open.x) * pen.dy;
        const along = (x - open.x) * pen.dx + (y - open.y) * pen.dy;
        const shift = Math.round(((along - open.next) / pen.em) * SHIFTS_IN_AN_EM);
        if (!(Math.abs(drift) <= MAX_DRIFT && Math.abs(shift) < MAX_SHIFT))
            return undefined;
        if (shift !== 0) {
            if (--this.#room.shifts < 0)
                throw new LimitError();
            open.codes += this.#hasMoved ? MOVE : SHIFT;
            open.shifts.push(shift);
            open.next += (shift * pen.em) / SHIFTS_IN_AN_EM;
        }
        return open;
    }
    #start(x, y, pen) {
        this.#close();
        if (--this.#room.strings < 0)
            throw new LimitError();
        return (this.#open = { pen, x, y, codes: "", shifts: [], next: 0 });
    }
    #close() {
        if (!this.#open)
            return;
        const { pen, x, y, codes, shifts } = this.#open;
        this.#strings.push([
            codes,
            shifts,
            [points(x, 100), points(y, 100), points(pen.dx, 1e4), points(pen.dy, 1e4)],
            [points(pen.size), points(pen.em, 1e4), points(pen.spacing, 1e4)],
            2 * pen.font.index + Number(pen.isStroked),
            pen.element,
        ]);
        this.#open = undefined;
    }
}
function isSame(a, b) {
    return (a === b ||
        (a.font === b.font &&
            a.size === b.size &&
            a.em === b.em &&
            a.spacing === b.spacing &&
            a.dx === b.dx &&
            a.dy === b.dy &&
            a.element === b.element &&
            a.isStroked === b.isStroked));
}
