/**
 * Why a file gives no text.
 */
export type PdfFailure = "encrypted" | "damaged" | "too_complex" | "no_text" | "undecodable" | {
    "unexpected": string;
};
