/** The programs to try, best first. `named` is the user's choice: a path, or a command on `PATH`. */
export declare function findBrowsers(named?: string | null): string[];
/** A folder that a browser from Snap or Flatpak can write to. They cannot see our temporary one. */
export declare function containerFolder(program: string): string | undefined;
