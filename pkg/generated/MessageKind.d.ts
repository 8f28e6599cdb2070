/**
 * The cause of a [`PageMessage`].
 */
export type MessageKind = "exception" | "console" | "socket";
