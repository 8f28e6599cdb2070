/**
 * A response's status and headers.
 */
export type Head = {
    /**
     * The status code.
     */
    status: number;
    /**
     * Names are in lower case. Each character of a value stands for one byte, as in `fetch`.
     */
    headers: Array<[string, string]>;
};
