// Turns a font's codes into characters and widths, and tells what kind of font it is.

import { readFile } from "node:fs/promises";
import type { Font } from "../generated/Font.js";
import type { DecodedFont, Dict, FontProperties, PageObject } from "./library.js";
import { asDict, asName, GENERATED, pdfjs, wellFormed } from "./library.js";

/** One code of a font. Its text is U+FFFD if the font does not say what it stands for. */
export interface Glyph {
  text: string;
  /** In font sizes. */
  width: number;
  isBlank: boolean;
  /** Whether word spacing applies. */
  isSpaceCode: boolean;
  /** The combining form of an accent that is drawn by itself. */
  accent: string | undefined;
}

export const UNKNOWN = "\ufffd";

const MAX_GLYPH_CHARACTERS = 32;
const FIXED_PITCH_FLAG = 1;
const FORCE_BOLD_FLAG = 1 << 18;

const BOLD_NAME =
  /bold|black|heavy|demi|-medi(?!um)|[-.](bd|blk|b|bi)(it|cn)?$|^(cm|ec|sf|lh)(ss)?(bx|b\d|bi|sx|rb)|^(lin\w+[to]|tx|rtx|px)[bz]i?$/i;
const ITALIC_NAME = /ital|oblique|slant|[-.]\w*it$|^(cm|ec|sf)(bx)?(ti|sl)/i;
const FIXED_NAME = /mono(?!type)|courier|consol|menlo|typewriter|code|^(cm|ec|sf|tx)\w{0,2}tt/i;

const ACCENTS = new Map(
  [..."`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛"].map((accent, index) => [
    accent,
    "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"[
      index
    ],
  ]),
);

/** Where TeX's two text encodings have these, for bitmap fonts that name no glyphs. */
// prettier-ignore
const TEX_CODES: Record<number, string> = {
  11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 16: "“", 17: "”", 21: "–", 22: "—",
  27: "ff", 28: "fi", 29: "fl", 30: "ffi", 31: "ffl", 136: "•",
};

/** Glyphs of TeX's fonts that Adobe's list lacks. */
const TEX_NAMES = new Map(
  Object.entries({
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
  }),
);

/** The bullets, boxes and ticks that word processors take from Wingdings. */
// prettier-ignore
const WINGDINGS: Record<number, string> = {
  0x6c: "•", 0x6e: "▪", 0x6f: "☐", 0x71: "☐", 0x75: "◆", 0x76: "◆", 0x9f: "•", 0xa7: "▪",
  0xa8: "☐", 0xd8: "➢", 0xe0: "→", 0xe8: "→", 0xfb: "✗", 0xfc: "✓", 0xfd: "☒", 0xfe: "☑",
};

/** pdf.js asks its other thread for files. Only a name on its own list of maps gets this far. */
const FILES = {
  async sendWithPromise(
    _: string,
    { kind, filename }: Record<string, string>,
  ): Promise<Uint8Array> {
    if (kind !== "cMapUrl") throw new Error("no fonts are shipped");
    return new Uint8Array(await readFile(new URL(`cmaps/${filename}`, GENERATED)));
  },
};

/** A font of the file, with the glyphs that have been drawn in it so far. */
export class FontReader {
  readonly index: number;
  readonly isVertical: boolean;
  /** A Type 3 font may have any unit, so its size is judged by its widths. */
  readonly scale: number = 1;
  readonly #font: DecodedFont | undefined;
  readonly #descriptor: Dict | undefined;
  readonly #name: string;
  readonly #hasCharacters: boolean;
  /** The names of its glyphs by code, if the font program's own encoding is all that there is. */
  readonly #ownNames: string[] | undefined;
  readonly #unit: number;
  readonly #glyphs = new Map<number, Glyph>();
  readonly #code = { charcode: 0, length: 1 };

  constructor(
    index: number,
    font?: DecodedFont,
    descriptor?: Dict,
    hasMap = false,
    ownNames?: string[],
  ) {
    this.#ownNames = ownNames;
    [this.index, this.#font, this.#descriptor] = [index, font, descriptor];
    this.isVertical = font?.vertical ?? false;
    this.#name = font?.name.replace(/^[A-Z]{6}\+/, "").slice(0, 128) ?? "";
    // With no map, pdf.js takes a glyph's number for its character.
    this.#hasCharacters = hasMap || !(font?.toUnicode instanceof pdfjs.IdentityToUnicodeMap);
    this.#unit = font?.fontMatrix?.[0] ?? 0.001;
    if (font?.isType3Font) {
      const widths = Object.values(font.widths).filter((width) => width > 0);
      const usual = Math.abs((widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0) * this.#unit);
      if (usual > 0 && (usual < 0.2 || usual > 1.5)) this.scale = usual * 2;
    }
  }

  /** A font that cannot be decoded still marks where its text is. */
  static async load(index: number, dict: Dict | undefined, page: PageObject): Promise<FontReader> {
    try {
      if (!dict) return new FontReader(index);
      const evaluator = page._createPartialEvaluator(FILES);
      const parts = evaluator.preEvaluateFont(dict);
      const hasMap = parts.toUnicode instanceof pdfjs.BaseStream || !!asName(parts.toUnicode);
      let properties: FontProperties | undefined;
      const { extractDataStructures } = evaluator;
      evaluator.extractDataStructures = (...given) =>
        extractDataStructures.call(evaluator, given[0], (properties = given[1]));
      const font = await evaluator.translateFont(parts);
      const ownNames = hasMap || properties?.hasEncoding ? undefined : properties?.builtInEncoding;
      // The outlines, which nothing here draws.
      Object.assign(font, { data: undefined });
      return new FontReader(index, font, asDict(parts.descriptor), hasMap, ownNames);
    } catch {
      return new FontReader(index);
    }
  }

  /** Calls `draw` with each glyph of a string from a content stream. */
  forEachGlyph(codes: string, draw: (glyph: Glyph) => void): void {
    const [map, next] = [this.#font?.cMap, this.#code];
    for (let at = 0; at < codes.length; at += next.length) {
      if (map) map.readCharCode(codes, at, next);
      else next.charcode = codes.charCodeAt(at);
      draw(this.#glyphs.get(next.charcode) ?? this.#addGlyph(next.charcode, next.length));
    }
  }

  describe(): Font {
    const [weight, flags] = ["FontWeight", "Flags"].map((key) =>
      Number(this.#descriptor?.getRaw(key)),
    );
    return {
      is_bold:
        BOLD_NAME.test(this.#name) || Number(weight) >= 600 || !!(Number(flags) & FORCE_BOLD_FLAG),
      is_italic: ITALIC_NAME.test(this.#name),
      is_fixed: this.#isFixed(),
    };
  }

  /** TeX's fonts do not carry the flag, and some others carry it wrongly, so the widths decide. */
  #isFixed(): boolean {
    const glyphs = [...this.#glyphs.values()];
    const ascii = glyphs.filter(({ text }) => /^[!-~]$/.test(text));
    const pitch = ascii.map(({ width }) => width).sort((a, b) => a - b)[ascii.length >> 1];
    const isClaimed =
      FIXED_NAME.test(this.#name) ||
      (Number(this.#descriptor?.getRaw("Flags")) & FIXED_PITCH_FLAG && ascii.length > 8);
    // Fonts for Chinese and Japanese prose have one width, and so has the hidden text of a scan.
    const isProse = glyphs.some(({ text }) => /[\u3040-\u9fff\uac00-\ud7af]/.test(text));
    if (isProse || /glyphless/i.test(this.#name)) return false;
    if (pitch === undefined) return FIXED_NAME.test(this.#name);
    const even = ascii.filter(({ width }) => Math.abs(width - pitch) <= 0.02 * pitch);
    const has = (letters: RegExp): boolean => even.some(({ text }) => letters.test(text));
    const isEven = even.length >= 0.95 * ascii.length && pitch / this.scale < 0.8;
    return isEven && pitch > 0 && (!!isClaimed || (has(/[ilI.,:]/) && has(/[a-ehkm-qsuwA-H]/)));
  }

  #addGlyph(code: number, length: number): Glyph {
    const { width = 500, vmetric } = this.#font?._charToGlyph(code) ?? {};
    const text = this.#textOf(code);
    const glyph: Glyph = {
      // The core reverses a line that is drawn from its end, and so a ligature's letters too.
      text: /^[\u0590-\u08ff]+$/.test(text) ? [...text].reverse().join("") : text,
      width: (this.isVertical ? -(vmetric?.[0] ?? -1000) : width) * this.#unit || 0,
      isBlank: text.trim() === "",
      isSpaceCode: code === 32 && length === 1,
      accent: ACCENTS.get(text) ?? (/^[\u0300-\u036f]$/.test(text) ? text : undefined),
    };
    this.#glyphs.set(code, glyph);
    return glyph;
  }

  #textOf(code: number): string {
    const font = this.#font;
    if (!font) return code === 32 ? " " : UNKNOWN;
    // LaTeX draws the lines and corners of its pictures with these.
    if (/^(lcircle|line)w?10$|^xy[a-z]+\d\d$/i.test(this.#name)) return "";
    // For a name that it does not know, pdf.js takes the Latin letter of the same code.
    const ownName = this.#ownNames?.[code];
    const isGuess = ownName && !ownName.startsWith("uni") && !(ownName in pdfjs.getGlyphsUnicode());
    const mapped = this.#hasCharacters && !isGuess ? font.toUnicode.get(code) : undefined;
    const given = typeof mapped === "number" ? String.fromCodePoint(mapped) : mapped;
    const text =
      given ||
      (font.composite ? UNKNOWN : this.#unmapped(code, font.differences?.get(code) ?? ownName));
    const symbol = text.length === 1 && text >= "\uf020" && text <= "\uf0ff";
    if (symbol) return this.#symbol(text.charCodeAt(0) & 0xff);
    if (/wingdings/i.test(this.#name) && text <= "\xff") return this.#symbol(text.charCodeAt(0));
    // The parts of tall brackets and braces.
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

  #unmapped(code: number, name: string | undefined): string {
    if (/dingbats/i.test(this.#name)) {
      const point =
        pdfjs.getDingbatsGlyphsUnicode()[name ?? pdfjs.ZapfDingbatsEncoding[code] ?? ""];
      if (point) return String.fromCodePoint(point);
    }
    // Such as `f_f_i`, `one.oldstyle` and TeX's `summationdisplay`.
    const parts =
      name?.replace(/\..*|(display|text|[bB]igg?|wide(r|st)?)$/, "").split("_", 8) ?? [];
    const points = parts.map(
      (part) => TEX_NAMES.get(part)?.charCodeAt(0) ?? pdfjs.getGlyphsUnicode()[part] ?? 0,
    );
    if (points.length > 0 && !points.includes(0)) return String.fromCodePoint(...points);
    if (name !== undefined && name.replace(/^\D+/, "") !== String(code)) return UNKNOWN;
    if (code >= 32 && code < 127) return String.fromCharCode(code);
    return (name === `a${code}` && TEX_CODES[code]) || UNKNOWN;
  }

  /** Word processors map symbol fonts to private characters, by their codes. */
  #symbol(code: number): string {
    if (code === 32) return " ";
    if (/wingdings/i.test(this.#name)) return WINGDINGS[code] ?? UNKNOWN;
    const name = /symbol/i.test(this.#name) ? pdfjs.SymbolSetEncoding[code] : undefined;
    const point = pdfjs.getGlyphsUnicode()[name?.replace(/(serif|sans)$/, "") ?? ""];
    return point && point < 0xe000 ? String.fromCodePoint(point) : UNKNOWN;
  }
}
