import type { Project } from "./Project.js";
/**
 * Who wrote a layer, which decides what it may set.
 */
export type Author = "adapter" | "user" | "program" | {
    "project": Project;
};
