export type SourceKind = "html" | "markdown" | "text";
