// The requests that the browser has paused for a page, until the core takes them.
/** The most that the browser's descriptions of one page's requests may take, bodies included. */
const MAX_DESCRIBED_BYTES = 24 << 20;
/** A request this small is always passed on. The core limits their number. */
const USUAL_REQUEST_BYTES = 8 << 10;
const MAX_REFUSED_URL_LENGTH = 500;
/** A queue that holds a bounded number of bytes, whatever a page sends. */
export class RequestQueue {
    #topFrame;
    #requests = [];
    #describedBytes = 0;
    constructor(topFrame) {
        this.#topFrame = topFrame;
    }
    get isEmpty() {
        return this.#requests.length === 0;
    }
    /** `bytes` is the size of the browser's message. */
    add({ requestId, frameId, resourceType, request }, bytes) {
        const { url, method, headers, hasPostData, postDataEntries: parts = [] } = request;
        if (bytes > USUAL_REQUEST_BYTES && (this.#describedBytes += bytes) > MAX_DESCRIBED_BYTES) {
            return this.#addTooLarge(requestId, method, url);
        }
        // The browser leaves out a file's or a stream's bytes.
        const isWhole = !hasPostData || (parts.length > 0 && parts.every((part) => "bytes" in part));
        const body = Buffer.concat(parts.map((part) => Buffer.from(part.bytes ?? "", "base64")));
        this.#requests.push({
            id: requestId,
            url,
            method,
            headers: Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
            body: isWhole ? body : null,
            resource_type: resourceType,
            is_top_frame: frameId === this.#topFrame,
            is_too_large: false,
        });
    }
    /** Adds a request of which only the start of the browser's message is known. */
    addOversized(start) {
        const valueOf = (key) => new RegExp(`"${key}":"([^"]*)`).exec(start.slice(start.indexOf('"params"')))?.[1];
        this.#addTooLarge(valueOf("requestId") ?? "", valueOf("method") ?? "GET", valueOf("url") ?? "");
    }
    take(count) {
        return this.#requests.splice(0, count);
    }
    #addTooLarge(id, method, url) {
        this.#requests.push({
            id,
            // A slice would keep the whole string alive.
            url: Buffer.from(url.slice(0, MAX_REFUSED_URL_LENGTH)).toString(),
            method,
            headers: [],
            body: null,
            resource_type: "Other",
            is_top_frame: false,
            is_too_large: true,
        });
    }
}
