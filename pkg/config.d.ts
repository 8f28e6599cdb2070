import type { Layer } from "./generated/Layer.js";
export interface Config {
    layers: Layer[];
    /** About files that were not read. */
    problems: string[];
    /** What a relative `binary_dir` starts from. */
    directory: string;
}
export declare function configOf(options: unknown, directory?: string): Config;
/** The user's file, then the project's, then `options`. */
export declare function readConfig(options: unknown, directory?: string): Config;
/** `defaults`, and then the user's file. */
export declare function readUserConfig(defaults: unknown): Config;
