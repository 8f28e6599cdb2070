/**
 * Where exploring a page stands after a step.
 */
export type Exploration = "continues" | "will_click" | "done";
