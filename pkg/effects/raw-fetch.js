// Sends a request with `globalThis.fetch`, and gets the body as it was sent. Left to inflate it, Bun
// goes on after a cancel, and Node takes half a stream for a whole one.
import { errorWithCode, faultOf } from "./fault.js";
/** Chrome's limit. Node's is 16 KiB. */
const MAX_HEADER_BYTES = 256 << 10;
/** By the proxy's URL, which is empty for none. */
const agents = new Map();
export async function rawFetch(url, init) {
    const name = url.startsWith("https:") ? "https_proxy" : "http_proxy";
    const variable = [name, name.toUpperCase()].find((it) => process.env[it]?.trim());
    try {
        if ("Bun" in globalThis)
            return await fetchOnBun(url, init);
        const proxy = variable && process.env[variable]?.trim();
        if (!proxy)
            return await fetchOnNode(url, init);
        const agent = await agentFor(proxy.includes("://") ? proxy : `http://${proxy}`);
        return await fetchOnNode(url, init, agent);
    }
    catch (error) {
        const { code, message } = faultOf(error);
        // What failed may be the proxy, and not the site.
        if (variable)
            throw errorWithCode(`${code || message}; ${variable} is set`, message);
        if (code === "UND_ERR_HEADERS_OVERFLOW")
            return fetchOnNode(url, init, await agentFor(""));
        throw error;
    }
}
async function fetchOnBun(url, init) {
    const response = await globalThis.fetch(url, { ...init, decompress: false });
    return { response, codings: response.headers.get("content-encoding") };
}
function agentFor(proxy) {
    const agent = agents.get(proxy) ?? newAgent(proxy);
    agents.set(proxy, agent);
    return agent;
}
async function newAgent(proxy) {
    const { EnvHttpProxyAgent, Pool } = await import("../libraries/undici.js");
    // It reads `NO_PROXY` itself.
    return new EnvHttpProxyAgent({
        httpProxy: proxy,
        httpsProxy: proxy,
        // Many proxies open tunnels to port 443 only.
        proxyTunnel: false,
        factory: (origin, options) => new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES }),
    });
}
/** Node has no option to leave a body alone, so its `fetch` is not shown the header. */
async function fetchOnNode(url, init, agent) {
    const taken = [];
    const dispatcher = {
        dispatch(options, handler) {
            takeCodings(handler, taken);
            return (agent ?? usualDispatcher(handler)).dispatch(options, handler);
        },
    };
    const response = await globalThis.fetch(url, { ...init, dispatcher });
    if (taken.length > 0)
        return { response, codings: taken.join(", ") };
    // A stand-in for `fetch` either made the response, which then has no URL, or had it inflated.
    return { response, codings: response.url ? null : response.headers.get("content-encoding") };
}
/** The one that `fetch` would have used, which the host may have set. */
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
