import type { Format } from "./Format.js";
import type { SourceKind } from "./SourceKind.js";
export type ConvertJob = {
    bytes: Uint8Array<ArrayBuffer>;
    was_cut: boolean;
    kind: SourceKind;
    content_type: string | null;
    url: string;
    format: Format;
    extract_main: boolean;
};
