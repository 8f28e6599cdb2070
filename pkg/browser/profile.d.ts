export declare function createProfile(): string;
/** Also runs while the process exits. What cannot be removed is left for a later sweep. */
export declare function removeProfile(profile: string): void;
/** Removes this user's profiles whose process has ended without doing so. */
export declare function sweepProfiles(): Promise<void>;
