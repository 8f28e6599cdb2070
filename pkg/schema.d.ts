/** The part of JSON Schema that the core's argument table produces. */
export type ArgumentSchema = {
    type: "string" | "number" | "boolean" | "array";
    maxItems?: number;
    items?: {
        type: "string";
    };
    description: string;
    enum?: string[];
    default?: string | number | boolean;
};
export interface ArgumentsSchema {
    type: "object";
    properties: Record<string, ArgumentSchema>;
    required: string[];
}
