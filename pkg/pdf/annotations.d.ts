import type { Overlay } from "../generated/Overlay.js";
import { type Matrix } from "./geometry.js";
import type { PageObject, XRef } from "./library.js";
import type { PathReader } from "./paths.js";
import type { Room } from "./strings.js";
/** Where the annotations go as they are read, so that a limit keeps those that came before it. */
export interface Annotations {
    links: Overlay[];
    fields: Overlay[];
    paths: PathReader;
}
export declare function readAnnotations(page: PageObject, matrix: Matrix, xref: XRef, room: Room, { links, fields, paths }: Annotations): void;
