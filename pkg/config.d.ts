import type { Layer } from "./generated/Layer.js";
export interface Config {
    layers: Layer[];
    /** A sentence for each file that was passed over for another. */
    problems: string[];
    /** What a relative `binary_dir` starts from. */
    directory: string;
}
/** Takes the options that a program passes, and reads no file. */
export declare function configOf(options: unknown, directory?: string): Config;
/** Reads the user's file, then the project's files, and puts `options` over them. */
export declare function readConfig(options: unknown, directory?: string): Config;
/** Reads the user's file, and puts it over `defaults`. */
export declare function readUserConfig(defaults: unknown): Config;
