import type { Model } from "./Model.js";
/**
 * A place in the host's chain of models.
 */
export type HostModel = {
    /**
     * The key under the `agents` option whose models replace this one.
     */
    agent: string | null;
    model: Model | null;
};
