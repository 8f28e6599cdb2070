/**
 * What the user is asked to allow.
 */
export type Permission = {
    "tool": "webfetch";
    urls: Array<string>;
} | {
    "tool": "websearch";
    query: string;
};
