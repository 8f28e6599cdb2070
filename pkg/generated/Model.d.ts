/**
 * A model that may answer a `prompt`.
 */
export type Model = {
    /**
     * `provider/model`.
     */
    id: string;
    variant: string | null;
};
