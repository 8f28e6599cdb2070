import { Transform } from "node:stream";
/** The library refuses more than 10 MiB. No argument of either tool needs nearly as much. */
export declare const MAX_MESSAGE_BYTES: number;
/** Passes lines on, but for those past the limit, of which `onDropped` gets the id if it has one. */
export declare function withoutLongLines(onDropped: (id: string | number | undefined) => void): Transform;
