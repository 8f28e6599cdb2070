import type { Model } from "./Model.js";
export type HostModels = {
    small: Model | null;
    explorer: Model | null;
    librarian: Model | null;
};
