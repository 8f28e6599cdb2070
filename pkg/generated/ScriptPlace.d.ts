/**
 * A place in a script, as the browser was served it.
 */
export type ScriptPlace = {
    /**
     * The script's URL, or the page's for an inline script.
     */
    url: string;
    /**
     * The line, counted from 1.
     */
    line: number;
    /**
     * The column, counted from 1.
     */
    column: number;
};
