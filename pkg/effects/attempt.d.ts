/** A response whose body is still in `codings`, the value of its `Content-Encoding`. */
export interface RawResponse {
    response: Response;
    codings: string | null;
}
/** A request, and the one way in which it is to reach its server. */
export interface Attempt {
    url: string;
    init: RequestInit & {
        headers: Record<string, string>;
    };
    /** A proxy's URL. False overrides the environment's proxy, and nothing means that it has none. */
    proxy?: string | false | undefined;
    /** The URL with a checked address in place of its name. The `Host` header keeps the name. */
    pinnedUrl?: URL;
}
