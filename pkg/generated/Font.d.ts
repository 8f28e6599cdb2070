/**
 * The traits of a font that tell what its text is.
 */
export type Font = {
    is_bold: boolean;
    is_italic: boolean;
    is_fixed: boolean;
};
