export type SourceKind = "html" | "markdown" | "text" | "llms_txt" | "pdf";
