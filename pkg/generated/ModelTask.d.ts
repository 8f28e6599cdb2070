import type { Model } from "./Model.js";
/**
 * What a secondary model is sent.
 */
export type ModelTask = {
    /**
     * The model to ask.
     */
    model: Model;
    /**
     * The system prompt.
     */
    system: string;
    /**
     * The task, with the text that it is about.
     */
    prompt: string;
};
