// Tells what an error says about the file.
import { LimitError } from "./memory.js";
/**
 * pdf.js reports damage with classes of its own. The errors of the language come from code that met
 * what it did not expect, such as a method that this runtime or this version of pdf.js lacks.
 */
export function faultOf(error) {
    if (error instanceof LimitError)
        return "too_complex";
    return error instanceof TypeError || error instanceof ReferenceError ? "unexpected" : "damaged";
}
