/**
 * A search service.
 */
export type Provider = "exa" | "parallel" | "searxng" | "tavily" | "brave" | "kagi";
