/**
 * A node of the structure tree: its role, its parent counted from 1, and the columns and rows
 * that it spans.
 */
export type Element = [string, number, number, number];
