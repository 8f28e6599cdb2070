// Loads a font, and lists the glyphs that the file draws in it.
import { readFile } from "node:fs/promises";
import { CharacterMap, UNKNOWN } from "./characters.js";
import { points } from "./geometry.js";
import { asDict, GENERATED } from "./library.js";
import { LimitError } from "./memory.js";
/** The first glyph's code follows the marks of a `GlyphString`. The last precedes the surrogates. */
const FIRST_CODE = 0x23;
const MAX_GLYPHS = 0xd800 - FIRST_CODE;
/** pdf.js asks its other thread for files. Only a name on its own list of maps gets this far. */
const FILES = {
    async sendWithPromise(_, { kind, filename }) {
        if (kind !== "cMapUrl")
            throw new Error("no fonts are shipped");
        return new Uint8Array(await readFile(new URL(`cmaps/${filename}`, GENERATED)));
    },
};
/** A font of the file, with the glyphs that have been drawn in it so far. */
export class FontReader {
    index;
    isVertical;
    /** A Type 3 font may have any unit, so its size is judged by its widths. */
    scale = 1;
    /** What the core is told. Its list of glyphs grows as pages are read. */
    description;
    #font;
    #characters;
    #unit;
    /** The key is a code of the font, or the width and text of a replacement. */
    #glyphs = new Map();
    #code = { charcode: 0, length: 1 };
    constructor(index, font, descriptor, properties = {}) {
        [this.index, this.#font] = [index, font];
        const name = font?.name.replace(/^[A-Z]{6}\+/, "").slice(0, 128) ?? "";
        this.isVertical = font?.vertical ?? false;
        this.#characters = font && new CharacterMap(font, name, properties);
        this.#unit = font?.fontMatrix?.[0] ?? 0.001;
        if (font?.isType3Font) {
            const widths = Object.values(font.widths).filter((width) => width > 0);
            const usual = Math.abs((widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0) * this.#unit);
            if (usual > 0 && (usual < 0.2 || usual > 1.5))
                this.scale = usual * 2;
        }
        const whole = (key) => Number(descriptor?.getRaw(key)) >>> 0;
        this.description = { name, weight: whole("FontWeight"), flags: whole("Flags"), glyphs: [] };
    }
    static async load(index, dict, page) {
        if (!dict)
            return new FontReader(index);
        const evaluator = page._createPartialEvaluator(FILES);
        const parts = evaluator.preEvaluateFont(dict);
        let properties;
        const { extractDataStructures } = evaluator;
        evaluator.extractDataStructures = (...given) => extractDataStructures.call(evaluator, given[0], (properties = given[1]));
        const font = await evaluator.translateFont(parts);
        // Nothing here draws the outlines, so their memory is freed.
        Object.assign(font, { data: undefined });
        return new FontReader(index, font, asDict(parts.descriptor), properties);
    }
    /** Calls `draw` with each glyph of a string from a content stream. */
    forEachGlyph(codes, draw) {
        const [map, next] = [this.#font?.cMap, this.#code];
        for (let at = 0; at < codes.length; at += next.length) {
            if (map)
                map.readCharCode(codes, at, next);
            else
                next.charcode = codes.charCodeAt(at);
            draw(this.#glyphs.get(next.charcode) ?? this.#decode(next.charcode, next.length));
        }
    }
    /** A glyph for the text that a marked span gives in place of what it draws. */
    replacement(text, width) {
        const key = `${points(width, 100)} ${text}`;
        return this.#glyphs.get(key) ?? this.#add(key, text, width, false);
    }
    #decode(code, length) {
        const { width = 500, vmetric } = this.#font?._charToGlyph(code) ?? {};
        const text = this.#characters?.textOf(code) ?? (code === 32 ? " " : UNKNOWN);
        const advance = ((this.isVertical ? -(vmetric?.[0] ?? -1000) : width) * this.#unit) / this.scale;
        return this.#add(code, text, advance, code === 32 && length === 1);
    }
    #add(key, text, advance, isSpaceCode) {
        const { glyphs } = this.description;
        if (glyphs.length === MAX_GLYPHS)
            throw new LimitError();
        const [code, width] = [String.fromCharCode(FIRST_CODE + glyphs.length), points(advance, 1e5)];
        const glyph = { code, length: text.length || 1, width, isSpaceCode };
        glyphs.push([text, width]);
        this.#glyphs.set(key, glyph);
        return glyph;
    }
}
