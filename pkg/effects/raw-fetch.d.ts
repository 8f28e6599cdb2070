/** A response whose body is still in `codings`, the value of its `Content-Encoding`. */
export interface RawResponse {
    response: Response;
    codings: string | null;
}
export declare function rawFetch(url: string, init: RequestInit): Promise<RawResponse>;
