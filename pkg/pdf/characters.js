// Tells which characters a font's code stands for, where the font's own map is silent or wrong.
import { pdfjs, wellFormed } from "./library.js";
/** Stands for a glyph whose character the font does not give. */
export const UNKNOWN = "\ufffd";
const MAX_GLYPH_CHARACTERS = 32;
/** Where TeX's two text encodings have these, for bitmap fonts that name no glyphs. */
// prettier-ignore
const TEX_CODES = {
    11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 16: "“", 17: "”", 21: "–", 22: "—",
    27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl", 136: "•",
};
/** Glyphs of TeX's fonts that Adobe's list lacks. */
const TEX_NAMES = new Map(Object.entries({
    epsilon1: "ϵ",
    rho1: "ϱ",
    pi1: "ϖ",
    lscript: "ℓ",
    star: "⋆",
    prime: "′",
    bardbl: "∥",
    check: "✓",
    square: "□",
    squaresolid: "■",
    lessmuch: "≪",
    greatermuch: "≫",
    lessorsimilar: "≲",
    greaterorsimilar: "≳",
    similarequal: "≃",
    equalorsimilar: "≂",
    minusplus: "∓",
    lessorequalslant: "⩽",
    greaterorequalslant: "⩾",
    circledot: "⊙",
    latticetop: "⊤",
    owner: "∋",
    turnstileleft: "⊢",
    mapsto: "↦",
    negationslash: "\u0338",
    angbracketleft: "⟨",
    angbracketright: "⟩",
    floorleft: "⌊",
    floorright: "⌋",
    ceilingleft: "⌈",
    ceilingright: "⌉",
    vextendsingle: "|",
    vextenddouble: "‖",
    hat: "ˆ",
    vector: "\u20d7",
    planckover2pi1: "ℏ",
    visiblespace: "␣",
    arrowhookleft: "˓",
    arrowhookright: "↩",
    trianglerightsld: "▶",
}));
/** The bullets, boxes and ticks that word processors take from Wingdings. */
// prettier-ignore
const WINGDINGS = {
    0x6c: "•", 0x6e: "▪", 0x6f: "☐", 0x71: "☐", 0x75: "◆", 0x76: "◆", 0x9f: "•", 0xa7: "▪",
    0xa8: "☐", 0xd8: "➢", 0xe0: "→", 0xe8: "→", 0xfb: "✗", 0xfc: "✓", 0xfd: "☒", 0xfe: "☑",
};
/** Decodes the codes of one font. */
export class CharacterMap {
    #font;
    #name;
    #isSymbol;
    #hasCharacters;
    /** The names of its glyphs by code, if the font program's own encoding is all that there is. */
    #ownNames;
    constructor(font, name, properties) {
        [this.#font, this.#name] = [font, name];
        this.#isSymbol = /^symbol(mt)?($|[-,])/i.test(name);
        const hasMap = properties.hasIncludedToUnicodeMap ?? false;
        // With no map, or an empty one, pdf.js takes a glyph's number for its character.
        this.#hasCharacters = hasMap || !(font.toUnicode instanceof pdfjs.IdentityToUnicodeMap);
        this.#ownNames = hasMap || properties.hasEncoding ? undefined : properties.builtInEncoding;
    }
    textOf(code) {
        const font = this.#font;
        // LaTeX draws the lines and corners of its pictures with these.
        if (/^(lcircle|line)w?10$|^xy[a-z]+\d\d$/i.test(this.#name))
            return "";
        // For a name that it does not know, pdf.js takes the Latin letter of the same code.
        const ownName = this.#ownNames?.[code];
        const isGuess = ownName && !ownName.startsWith("uni") && !(ownName in pdfjs.getGlyphsUnicode());
        const mapped = this.#hasCharacters && !isGuess ? font.toUnicode.get(code) : undefined;
        const given = typeof mapped === "number" ? String.fromCodePoint(mapped) : mapped;
        const text = given ||
            (font.composite
                ? this.#byGlyphNumber(code)
                : this.#unmapped(code, font.differences?.get(code) ?? ownName));
        const symbol = text.length === 1 && text >= "\uf020" && text <= "\uf0ff";
        if (symbol)
            return this.#symbol(text.charCodeAt(0) & 0xff);
        // These fonts have no Latin letters, so a map that gives one has only repeated the code.
        const isCode = /wingdings/i.test(this.#name)
            ? text <= "\xff"
            : this.#isSymbol && /^[A-Za-z]$/.test(text);
        if (isCode)
            return this.#symbol(text.charCodeAt(0));
        // Adobe gave these private characters to the parts of tall brackets and braces.
        if (text >= "\uf8eb" && text <= "\uf8fe")
            return "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭".charAt(text.charCodeAt(0) - 0xf8eb);
        const plain = pdfjs
            .normalizeUnicode(text.slice(0, MAX_GLYPH_CHARACTERS))
            .replace(/[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]/g, (form) => form.normalize("NFKC"))
            .replace(/\s/g, " ")
            .replace(/[\p{Cc}\p{Co}\ufffe\uffff]/gu, UNKNOWN);
        // The normal form of the micro sign is a Greek letter, which a search for a unit would miss.
        return text === "µ" ? text : wellFormed(plain);
    }
    /**
     * The Symbol font of Windows has its glyphs in the order of their codes. A subset may number them
     * anew, so the glyph's width must agree.
     */
    #byGlyphNumber(number) {
        const code = number + (number < 98 ? 29 : 63);
        const width = this.#isSymbol && pdfjs.getMetrics().Symbol()[pdfjs.SymbolSetEncoding[code] ?? ""];
        const agrees = width && Math.abs(width - (this.#font.widths[number] ?? 0)) <= 1;
        return agrees ? this.#symbol(code) : UNKNOWN;
    }
    #unmapped(code, name) {
        if (/dingbats/i.test(this.#name)) {
            const point = pdfjs.getDingbatsGlyphsUnicode()[name ?? pdfjs.ZapfDingbatsEncoding[code] ?? ""];
            if (point)
                return String.fromCodePoint(point);
        }
        // A name may be composed, as in `f_f_i`, `one.oldstyle` and TeX's `summationdisplay`.
        const parts = name?.replace(/\..*|(display|text|[bB]igg?|wide(r|st)?)$/, "").split("_", 8) ?? [];
        const points = parts.map((part) => TEX_NAMES.get(part)?.charCodeAt(0) ?? pdfjs.getGlyphsUnicode()[part] ?? 0);
        if (points.length > 0 && !points.includes(0))
            return String.fromCodePoint(...points);
        if (name !== undefined && name.replace(/^\D+/, "") !== String(code))
            return UNKNOWN;
        if (code >= 32 && code < 127)
            return String.fromCharCode(code);
        return (name === `a${code}` && TEX_CODES[code]) || UNKNOWN;
    }
    /** Word processors map symbol fonts to private characters, by their codes. */
    #symbol(code) {
        if (code === 32)
            return " ";
        if (/wingdings/i.test(this.#name))
            return WINGDINGS[code] ?? UNKNOWN;
        const name = /symbol/i.test(this.#name) ? pdfjs.SymbolSetEncoding[code] : undefined;
        const point = pdfjs.getGlyphsUnicode()[name?.replace(/(serif|sans)$/, "") ?? ""];
        return point && point < 0xe000 ? String.fromCodePoint(point).normalize("NFC") : UNKNOWN;
    }
}
