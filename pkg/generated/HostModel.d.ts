import type { Model } from "./Model.js";
/**
 * A place in the host's chain of models.
 */
export type HostModel = {
    /**
     * The key under the `agents` option whose models replace this one.
     */
    agent: string | null;
    /**
     * The model that the host has set there, if any.
     */
    model: Model | null;
};
