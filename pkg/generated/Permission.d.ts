/**
 * What the user is asked to allow.
 */
export type Permission = {
    "tool": "webfetch";
    /**
     * The URLs that may be requested.
     */
    urls: Array<string>;
} | {
    "tool": "page_request";
    /**
     * The URL that the page requests.
     */
    url: string;
} | {
    "tool": "websearch";
    /**
     * What the provider will be sent.
     */
    query: string;
};
