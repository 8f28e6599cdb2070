/**
 * A model that may answer a `prompt`.
 */
export type Model = {
    /**
     * Its name, as `provider/model`.
     */
    id: string;
    /**
     * A set of settings that the host has for this model, such as an effort of reasoning.
     */
    variant: string | null;
};
