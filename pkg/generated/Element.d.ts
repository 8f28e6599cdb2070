/**
 * A node of the structure tree: its role, and its parent counted from 1.
 */
export type Element = [string, number];
