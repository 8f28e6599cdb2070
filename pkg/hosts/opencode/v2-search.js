// Searches through OpenCode 2's own providers, so that its user's choice and consent hold.
export async function searchThroughHost(api, builtIn, query, call) {
    let answer;
    try {
        answer = (await api.query({ query })).data;
    }
    catch (error) {
        if (tagOf(error) !== "WebSearch.ProviderRequired" || !builtIn)
            throw explained(error);
        // Only the host's own tool can put the question of consent to the user, and keep the answer.
        const { output } = await builtIn.execute({ query }, call).catch((failure) => {
            throw explained(Object(failure).error ?? failure);
        });
        answer = { providerID: output.provider, results: output.results };
    }
    const named = (await api.providers()).data.find(({ id }) => id === answer.providerID);
    return {
        provider: named?.name ?? answer.providerID,
        results: answer.results.map(({ url, title = "", content = "", time }) => ({
            url,
            title,
            snippet: content,
            published: (time?.published && new Date(time.published).toJSON()) || "",
        })),
    };
}
function tagOf(error) {
    return Object(error)["_tag"];
}
/** The host's errors have a tag and no message. Their causes may hold a key, so none is quoted. */
function explained(error) {
    const { providerID, cause, message } = Object(error);
    const status = Object(Object(cause).response).status;
    switch (tagOf(error)) {
        case "WebSearch.Request":
            return new Error(`OpenCode's provider ${providerID} failed${status ? ` with status ${status}` : ""}`);
        case "WebSearch.Disabled":
            return new Error("Web search is turned off in OpenCode");
        default:
            return new Error(`OpenCode did not search${message ? ` (${message})` : ""}. The user can choose a provider in its setting websearch.provider`);
    }
}
