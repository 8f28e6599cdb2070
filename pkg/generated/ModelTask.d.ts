import type { Model } from "./Model.js";
/**
 * What a secondary model is sent.
 */
export type ModelTask = {
    model: Model;
    system: string;
    prompt: string;
};
