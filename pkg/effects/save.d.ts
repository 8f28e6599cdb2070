/** Returns the path of the new file. */
export declare function save(file: {
    stem: string;
    extension: string;
    bytes: Uint8Array;
}, signal: AbortSignal): Promise<string>;
