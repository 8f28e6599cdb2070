// Sends a request with `globalThis.fetch` over the connection that the core chose, and gets the body
// as it was sent. Left to inflate it, Bun goes on after a cancel, and Node takes half a stream for a
// whole one.
import { errorWithCode, faultOf } from "./fault.js";
import { fetchOnNode } from "./node-fetch.js";
/** With these codes nothing was sent, so even a POST can be tried at the next address. */
const NOT_CONNECTED = /^(ECONNREFUSED|E(NET|HOST)UNREACH|EADDRNOTAVAIL|EAFNOSUPPORT|UND_ERR_CONNECT_TIMEOUT|ConnectionRefused|FailedToOpenSocket)$/;
const send = "Bun" in globalThis ? fetchOnBun : fetchOnNode;
export async function rawFetch(url, init, connection) {
    if (connection.kind === "direct") {
        const proxy = connection.bypasses_proxy ? false : undefined;
        return sendToAny(connection.addresses, { url, init, proxy });
    }
    try {
        return await send({ url, init, proxy: connection.url });
    }
    catch (error) {
        const { code, message } = faultOf(error);
        // What failed may be the proxy, and not the site.
        throw errorWithCode(`${code || message}; ${connection.variable} is set`, message);
    }
}
/** Tries each address until one connects. With none, the runtime looks the name up. */
async function sendToAny([address, ...others], attempt) {
    if (address === undefined)
        return send(attempt);
    const pinnedUrl = new URL(attempt.url);
    pinnedUrl.hostname = address.includes(":") ? `[${address}]` : address;
    try {
        return await send({ ...attempt, pinnedUrl });
    }
    catch (error) {
        if (others.length === 0 || !NOT_CONNECTED.test(faultOf(error).code))
            throw error;
        return sendToAny(others, attempt);
    }
}
async function fetchOnBun({ url, init, proxy, pinnedUrl }) {
    const response = await globalThis.fetch(pinnedUrl?.href ?? url, {
        ...init,
        headers: pinnedUrl ? { host: new URL(url).host, ...init.headers } : init.headers,
        proxy: proxy && { url: proxy, respectNoProxy: false },
        decompress: false,
    });
    return { response, codings: response.headers.get("content-encoding") };
}
