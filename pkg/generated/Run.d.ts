/**
 * Words that are drawn together.
 */
export type Run = [string, number, number, number, number, number, number, number, number];
