/**
 * What a font's dictionary says of it, and the glyphs that the file draws in it.
 */
export type Font = {
    name: string;
    weight: number;
    flags: number;
    /**
     * The text of each glyph, and its width in ems.
     */
    glyphs: Array<[string, number]>;
};
