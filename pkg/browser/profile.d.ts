export declare function temporaryFolder(): string;
export declare function createProfile(folder: string): string;
/** Also runs while the process exits. What cannot be removed is left for a later sweep. */
export declare function removeProfile(profile: string): void;
/** Removes this user's profiles whose process has ended without doing so. */
export declare function sweepProfiles(folder: string): Promise<void>;
