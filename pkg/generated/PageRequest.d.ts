/**
 * A request that the browser has paused.
 */
export type PageRequest = {
    /**
     * The browser's name for the request.
     */
    id: string;
    /**
     * The URL, without its fragment.
     */
    url: string;
    /**
     * The HTTP method, in capitals.
     */
    method: string;
    /**
     * The headers, with their names in lower case.
     */
    headers: Array<[string, string]>;
    /**
     * The body, or `None` if it has one that the browser does not hand over.
     */
    body: Uint8Array | null;
    /**
     * <https://chromedevtools.github.io/devtools-protocol/tot/Network/#type-ResourceType>
     */
    resource_type: string;
    /**
     * Whether the page itself made it, and not one of its frames.
     */
    is_top_frame: boolean;
    /**
     * Whether the shim has dropped its headers, its body and the end of its URL for their size.
     */
    is_too_large: boolean;
};
