import type { Model } from "./Model.js";
export type Task = {
    model: Model;
    system: string;
    prompt: string;
};
