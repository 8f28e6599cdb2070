// What the core is told of an error.
/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export function faultOf(error) {
    const isWrapper = error instanceof TypeError || error instanceof DOMException;
    if (isWrapper && error.cause instanceof Error)
        return faultOf(error.cause);
    const { code, message, name } = Object(error);
    const kind = [code, name].find((it) => typeof it === "string") ?? "";
    return { code: /^(Type)?Error$/.test(kind) ? "" : kind, message: String(message ?? error) };
}
export function errorWithCode(code, message = code) {
    return Object.assign(new Error(message), { code });
}
