export declare function environmentFor(profile: string, isInContainer: boolean): NodeJS.ProcessEnv;
