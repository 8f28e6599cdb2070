// Places the glyphs of the text operators. ISO 32000-1, sections 9.3 and 9.4.
import { compose, IDENTITY } from "./geometry.js";
const FILL_AND_STROKE = 2;
/** Knows where the next glyph goes. */
export class TextCursor {
    #strings;
    #line = IDENTITY;
    /** How far along the line the cursor is, in text space. */
    #advance = 0;
    #replacement;
    constructor(strings) {
        this.#strings = strings;
    }
    setLine(matrix) {
        [this.#line, this.#advance] = [matrix, 0];
        this.#strings.move();
    }
    moveLine(x, y) {
        this.setLine(compose([1, 0, 0, 1, x, y], this.#line));
    }
    startReplacing(text) {
        this.#replacement = { text, start: 0, end: 0 };
    }
    endReplacing() {
        const { text = "", origin, start = 0, end = 0 } = this.#replacement ?? {};
        this.#replacement = undefined;
        if (!origin)
            return;
        const { x, y, pen } = origin;
        const glyph = pen.font.replacement(text, (end - start) / pen.em);
        this.#strings.add(glyph, x + pen.dx * start, y + pen.dy * start, pen);
    }
    /** `parts` are strings, and the adjustments between them. */
    show(parts, state, element) {
        const { font, size, characterSpacing, wordSpacing } = state;
        const [a, b, c, d, e, f] = compose(this.#line, state.matrix);
        const [alongX, alongY] = font.isVertical ? [-c, -d] : [a * state.stretch, b * state.stretch];
        const unit = Math.hypot(alongX, alongY);
        const height = Math.abs(a * d - b * c) / Math.hypot(a, b);
        const sign = Math.sign(size) / unit;
        const pen = {
            font,
            size: Math.abs(size) * height * font.scale,
            em: Math.abs(size) * unit * font.scale,
            spacing: characterSpacing * Math.sign(size) * unit,
            dx: alongX * sign,
            dy: alongY * sign,
            element,
            isStroked: state.renderingMode === FILL_AND_STROKE,
        };
        // Text of no size shows nothing.
        if (!(pen.size > 0 && unit > 0))
            return;
        const [left, top] = [e + c * state.rise, f + d * state.rise];
        const draw = (glyph) => {
            const [x, y] = [left + alongX * this.#advance, top + alongY * this.#advance];
            const replacement = this.#replacement;
            if (replacement) {
                const origin = (replacement.origin ??= { x, y, pen });
                const start = (x - origin.x) * pen.dx + (y - origin.y) * pen.dy;
                replacement.start = Math.min(replacement.start, start);
                replacement.end = Math.max(replacement.end, start + glyph.width * pen.em);
            }
            else
                this.#strings.add(glyph, x, y, pen);
            this.#advance +=
                glyph.width * font.scale * size + characterSpacing + (glyph.isSpaceCode ? wordSpacing : 0);
        };
        for (const part of parts) {
            if (typeof part === "string")
                font.forEachGlyph(part, draw);
            else if (typeof part === "number")
                this.#advance -= ((font.isVertical ? -part : part) * size) / 1000;
        }
    }
}
