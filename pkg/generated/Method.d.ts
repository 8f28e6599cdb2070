/**
 * The HTTP methods that can be sent.
 */
export type Method = "GET" | "HEAD" | "POST";
