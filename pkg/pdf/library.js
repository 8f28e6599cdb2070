// The parts of pdf.js that scripts/bundle-pdfjs.mjs exports. pdf.js publishes no types for them.
// What pdf.js uses of newer runtimes than Node 20. Only the worker's globals change.
function supply(owner, name, value) {
    if (!(name in owner))
        Object.defineProperty(owner, name, { value, writable: true });
}
supply(globalThis, "Iterator", {
    prototype: Object.getPrototypeOf(Object.getPrototypeOf([].values())),
});
supply(Math, "sumPrecise", (terms) => [...terms].reduce((a, b) => a + b, 0));
supply(Promise, "try", async (work) => work());
supply(Promise, "withResolvers", () => {
    const settlers = {};
    const promise = new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject }));
    return { promise, ...settlers };
});
for (const { prototype } of [Map, WeakMap]) {
    supply(prototype, "getOrInsert", function (key, value) {
        return (this.has(key) ? this : this.set(key, value)).get(key);
    });
    supply(prototype, "getOrInsertComputed", function (key, make) {
        return (this.has(key) ? this : this.set(key, make(key))).get(key);
    });
}
/** The folder that the build puts pdf.js and its character maps in. */
export const GENERATED = new URL("../generated/", import.meta.url);
export const pdfjs = (await import(new URL("pdfjs.mjs", GENERATED).href));
pdfjs.setVerbosityLevel(0);
export function asDict(value) {
    return value instanceof pdfjs.Dict ? value : undefined;
}
export function asName(value) {
    return value instanceof pdfjs.Name ? value.name : undefined;
}
export function asList(value) {
    if (Array.isArray(value))
        return value;
    return value === undefined || value === null ? [] : [value];
}
export function asNumbers(value, count) {
    const isValid = Array.isArray(value) && value.length === count && value.every(Number.isFinite);
    return isValid ? value : undefined;
}
/** Longer titles, values and addresses are cut. */
const MAX_STRING_BYTES = 64 << 10;
export function asText(value) {
    if (typeof value !== "string")
        return "";
    return wellFormed(pdfjs.stringToPDFString(value.slice(0, MAX_STRING_BYTES)));
}
export function wellFormed(text) {
    return text.replace(/\p{Surrogate}/gu, "\ufffd");
}
/** Reads something that the file can do without, such as its title. */
export function unlessDamaged(read) {
    try {
        return read();
    }
    catch {
        return undefined;
    }
}
