/**
 * A search service.
 */
export type Provider = "exa" | "parallel";
