/**
 * The JSONC of one source of options.
 */
export type Layer = {
    source: string;
    bytes: Uint8Array;
};
