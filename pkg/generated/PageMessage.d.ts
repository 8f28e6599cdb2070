import type { MessageKind } from "./MessageKind.js";
import type { ScriptPlace } from "./ScriptPlace.js";
/**
 * An error in a page's console.
 */
export type PageMessage = {
    /**
     * What caused it.
     */
    kind: MessageKind;
    /**
     * The page's own words, which may end in a stack trace. For a socket it is the URL.
     */
    text: string;
    /**
     * Where it was thrown or logged, and then the callers of that, as far as they are known.
     */
    stack: Array<ScriptPlace>;
};
