// Node's `fetch` has no options for a proxy, an address or an undecoded body. It takes a dispatcher,
// which sends the request, and that is where all three are arranged.
import { faultOf } from "./fault.js";
/** This is Chrome's limit on a response's headers. Node's is 16 KiB. */
const MAX_HEADER_BYTES = 256 << 10;
/** Our own dispatchers, by the URL of their proxy. The one under `false` connects directly. */
const agents = new Map();
export async function fetchOnNode(attempt) {
    if (attempt.proxy !== undefined)
        return fetchWith(attempt, await agentFor(attempt.proxy));
    // A dispatcher of our own takes time to load, so Node's is used wherever it will do.
    try {
        return await fetchWith(attempt);
    }
    catch (error) {
        if (faultOf(error).code !== "UND_ERR_HEADERS_OVERFLOW")
            throw error;
        return fetchWith(attempt, await agentFor(false));
    }
}
function agentFor(proxy) {
    const agent = agents.get(proxy) ?? newAgent(proxy);
    agents.set(proxy, agent);
    return agent;
}
async function newAgent(proxy) {
    const { Agent, Pool, ProxyAgent } = await import("../libraries/undici.js");
    const factory = (origin, options) => new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES });
    // Many proxies open tunnels to port 443 only, so plain requests are sent without one.
    return proxy
        ? new ProxyAgent({ uri: proxy, proxyTunnel: false, factory })
        : new Agent({ factory });
}
/** `fetch` is not shown the `Content-Encoding` header, so that it leaves the body alone. */
async function fetchWith({ url, init, pinnedUrl }, agent) {
    const taken = [];
    const dispatcher = {
        dispatch(options, handler) {
            takeCodings(handler, taken);
            const pin = pinnedUrl && {
                origin: pinnedUrl.origin,
                headers: withHost(options.headers, new URL(url).host),
            };
            const pinned = { ...options, ...pin };
            return (agent ?? usualDispatcher(handler)).dispatch(pinned, handler);
        },
    };
    const response = await globalThis.fetch(url, { ...init, dispatcher });
    if (taken.length > 0)
        return { response, codings: taken.join(", ") };
    // A stand-in for `fetch` either made the response, which then has no URL, or had it inflated.
    return { response, codings: response.url ? null : response.headers.get("content-encoding") };
}
/** A dispatcher takes its headers as an object, or as a list in which names and values take turns. */
function withHost(headers, host) {
    return Array.isArray(headers) ? ["host", host, ...headers] : { host, ...headers };
}
/** Finds the dispatcher that `fetch` would have used, which the host may have set. */
function usualDispatcher(handler) {
    const key = Symbol.for(`undici.globalDispatcher.${handler.onHeaders ? 1 : 2}`);
    return Reflect.get(globalThis, key);
}
/** Moves the values of `Content-Encoding` to `taken` before `handler` sees them. */
function takeCodings(handler, taken) {
    const { onHeaders, onResponseStart } = handler;
    // Names and values take turns.
    const without = (lines) => lines.filter((line, index) => {
        if (String(lines[index & ~1]).toLowerCase() !== "content-encoding")
            return true;
        if (index % 2 === 1)
            taken.push(String(line));
        return false;
    });
    if (onHeaders) {
        handler.onHeaders = function (status, lines, ...rest) {
            return onHeaders.call(this, status, without(lines), ...rest);
        };
    }
    else if (onResponseStart) {
        handler.onResponseStart = function (controller, status, headers, ...rest) {
            const { "content-encoding": codings, ...others } = headers;
            const { rawHeaders } = controller;
            if (Array.isArray(rawHeaders))
                controller.rawHeaders = without(rawHeaders);
            else if (codings)
                taken.push(String(codings));
            return onResponseStart.call(this, controller, status, others, ...rest);
        };
    }
}
