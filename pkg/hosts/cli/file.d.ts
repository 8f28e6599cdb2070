import type { LocalFile } from "../../effects/local-file.js";
/** A file, with the `file:` URL that stands for it in the result. */
export interface Input extends LocalFile {
    url: string;
}
/** Returns nothing if the word is a URL of the web. A `#fragment` names a part, as in a URL. */
export declare function readInput(word: string): Promise<Input | undefined>;
