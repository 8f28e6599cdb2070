/**
 * What the shim has to know about the options.
 */
export type Settings = {
    webfetch: boolean;
    websearch: boolean;
    /**
     * What was skipped, and why. No value is quoted, since it may be a secret.
     */
    problems: Array<string>;
};
