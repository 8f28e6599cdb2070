import type { FormField } from "../../generated/FormField.js";
import { type Matrix } from "./geometry.js";
import type { PageObject, XRef } from "./library.js";
import type { Link, Room } from "./runs.js";
/** Adds to `links` and `fields`, so that a limit keeps what came before it. */
export declare function readAnnotations(page: PageObject, matrix: Matrix, xref: XRef, room: Room, links: Link[], fields: FormField[]): void;
