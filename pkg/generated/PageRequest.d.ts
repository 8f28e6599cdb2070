/**
 * A request that the browser has paused.
 */
export type PageRequest = {
    id: string;
    url: string;
    method: string;
    /**
     * Names are in lower case.
     */
    headers: Array<[string, string]>;
    /**
     * `None` if it has one that the browser does not hand over.
     */
    body: Uint8Array | null;
    /**
     * <https://chromedevtools.github.io/devtools-protocol/tot/Network/#type-ResourceType>
     */
    resource_type: string;
    is_top_frame: boolean;
};
