/**
 * What the shim has to know about the options.
 */
export type Settings = {
    /**
     * Whether the `webfetch` tool is offered.
     */
    webfetch: boolean;
    /**
     * Whether the `websearch` tool is offered.
     */
    websearch: boolean;
    /**
     * What was left out, and why. No value is quoted, since it may be a secret.
     */
    problems: Array<string>;
};
