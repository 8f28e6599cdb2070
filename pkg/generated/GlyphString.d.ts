/**
 * Glyphs that are drawn one after another, in one font and on one baseline. It is a tuple, since
 * that is far shorter in JSON.
 */
export type GlyphString = [string, Array<number>, [number, number, number, number], [number, number, number], number, number];
