import type { Extent } from "./Extent.js";
import type { Format } from "./Format.js";
import type { SourceKind } from "./SourceKind.js";
/**
 * One of the ways to read a body.
 */
export type Rendition = {
    kind: SourceKind;
    format: Format;
    extent: Extent;
};
