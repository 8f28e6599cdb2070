/** `named` is the user's choice: a path, or a command on `PATH`. */
export declare function findBrowser(named?: string | null): string | undefined;
