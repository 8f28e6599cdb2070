// Each URL that a rendered page requests is held to the host's rules, but the user is prompted only
// once for an origin in a call. Neither host can be asked for its rules' answer without a prompt,
// so each has its own way here to tell a URL that would only bring the same prompt again.
function urlsOf(permission) {
    if (permission.tool === "page_request")
        return [permission.url];
    return permission.tool === "webfetch" ? permission.urls : [];
}
function originOf(url) {
    return new URL(url).origin;
}
/** For one call on 1.x. Where the rules cannot be read, every URL is asked for. */
export function promptingOnce(ask, client, call) {
    const granted = [];
    let rules;
    const wouldRepeatPrompt = async (url) => {
        const known = await (rules ??= rulesOf(client, call).catch(() => undefined));
        const prompts = (other) => known !== undefined && actionOf(known, other) === "ask";
        return (prompts(url) && granted.some((other) => originOf(other) === originOf(url) && prompts(other)));
    };
    return async (permission) => {
        if (permission.tool === "page_request" && (await wouldRepeatPrompt(permission.url)))
            return;
        await ask(permission);
        granted.push(...urlsOf(permission));
    };
}
async function rulesOf(client, { agent, sessionID = "" }) {
    const [agents, session] = await Promise.all([
        client?.app?.agents?.(),
        client?.session?.get?.({ path: { id: sessionID } }),
    ]);
    const ofAgent = agents?.data?.find(({ name }) => name === agent)?.permission;
    return ofAgent && session?.data && [...ofAgent, ...(session.data.permission ?? [])];
}
function actionOf(rules, url) {
    const applies = (rule) => matches("webfetch", rule.permission) && matches(url, rule.pattern);
    return rules.findLast(applies)?.action ?? "ask";
}
/** As in the host, `*` stands for any text and `?` for any character. */
function matches(text, pattern) {
    const literal = pattern.replaceAll("\\", "/").replace(/[.+^${}()|[\]]/g, "\\$&");
    const source = literal.replaceAll("*", ".*").replaceAll("?", ".");
    return new RegExp(`^${source}$`, process.platform === "win32" ? "si" : "s").test(text);
}
/** For all calls on 2.x, whose hook runs after the rules and never sees a URL that they deny. */
export class PromptFilter {
    /** The ask that each call is waiting for. A call has one at a time. */
    #asks = new Map();
    /** The hook for the host's `evaluate` event. */
    evaluate = (event) => {
        const ask = this.#asks.get(`${event.sessionID} ${event.source?.id}`);
        if (!ask || event.action !== "webfetch" || event.effect !== "ask")
            return;
        if (ask.isApproved)
            event.effect = "allow";
        else
            ask.hasPrompted = true;
    };
    promptingOnce(ask, call) {
        const [key, approved] = [`${call.sessionID} ${call.id}`, new Set()];
        return async (permission) => {
            const isApproved = permission.tool === "page_request" && approved.has(originOf(permission.url));
            const state = { isApproved, hasPrompted: false };
            this.#asks.set(key, state);
            await ask(permission).finally(() => this.#asks.delete(key));
            if (state.hasPrompted)
                for (const url of urlsOf(permission))
                    approved.add(originOf(url));
        };
    }
}
