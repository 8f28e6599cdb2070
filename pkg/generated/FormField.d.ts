/**
 * The value of a field, or a note that was typed onto the page.
 */
export type FormField = {
    text: string;
    area: [number, number, number, number];
};
