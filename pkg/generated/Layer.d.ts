/**
 * The JSONC of one source of options.
 */
export type Layer = {
    source: string;
    bytes: Uint8Array;
    /**
     * Whether it came with a repository, and not from the user.
     */
    is_project: boolean;
};
