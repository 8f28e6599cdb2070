export type Model = {
    /**
     * `provider/model`.
     */
    id: string;
    variant: string | null;
};
