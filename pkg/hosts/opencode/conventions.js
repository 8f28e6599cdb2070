// What both versions of OpenCode have in common, in the terms of the core.
export function permissionRequest(asked) {
    if (asked.tool === "websearch") {
        const { tool, query } = asked;
        return { permission: tool, patterns: [query], always: ["*"], metadata: { query } };
    }
    const urls = asked.tool === "page_request" ? [asked.url] : asked.urls;
    // "Always" offers each origin: a raw URL's `*` and `?` would be wildcards in the host's rules.
    const always = [...new Set(urls.map((url) => `${new URL(url).origin}/*`))];
    // The URL that the others serve is the first, unless that is its upgrade to https.
    const url = urls.find((it) => it.startsWith("http:")) ?? urls[0];
    return { permission: "webfetch", patterns: urls, always, metadata: { url } };
}
/** OpenCode's errors have a tag for their name, and in 2.x one may be wrapped in another. */
export function isPersonalRefusal(refusal) {
    const { code, name, _tag: tag, error: wrapped } = Object(refusal);
    const kind = [code, Object(wrapped)["_tag"], tag, name].find((it) => typeof it === "string");
    return /Rejected|Corrected|Declined/.test(kind ?? "");
}
/** Where the host's config and its model say nothing. */
export function usualCaller() {
    return {
        user_agent: "opencode",
        reads_images: true,
        document_types: [],
        max_bytes: 51_200,
        max_lines: 2000,
        is_command: false,
        models: null,
        search_providers: searchProviders(),
        has_own_search: false,
        is_search_timeout_error: false,
    };
}
/** `small_model`, and then the models of two agents, which our options can replace. */
export function modelChain(small, modelOf) {
    const agents = ["explorer", "librarian"].map((agent) => ({ agent, model: modelOf(agent) }));
    return [{ agent: null, model: small }, ...agents];
}
/** A provider that is named is the only one asked. */
function searchProviders() {
    const named = process.env.OPENCODE_WEBSEARCH_PROVIDER;
    if (named === "exa" || named === "parallel")
        return [named];
    const switches = ["OPENCODE_ENABLE_PARALLEL", "OPENCODE_EXPERIMENTAL_PARALLEL"];
    const prefersParallel = switches.some((name) => /^(1|true)$/i.test(process.env[name] ?? ""));
    return prefersParallel ? ["parallel", "exa"] : [];
}
