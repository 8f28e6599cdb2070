// One HTTP response, read on demand.
import { pipeline, Readable } from "node:stream";
import * as zlib from "node:zlib";
/** Bun goes on inflating a body after it is cancelled, so there we inflate it ourselves. */
const INFLATES_BY_HAND = "Bun" in globalThis;
const INFLATERS = new Map([
    ["gzip", zlib.createUnzip],
    ["x-gzip", zlib.createUnzip],
    ["deflate", zlib.createUnzip],
    ["br", zlib.createBrotliDecompress],
    ["zstd", zlib.createZstdDecompress],
]);
export class Transfer {
    #controller = new AbortController();
    #next;
    #release;
    #unread;
    #isFinished = false;
    async open({ url, headers, body }) {
        const { signal } = this.#controller;
        const post = body === null ? {} : { method: "POST", body };
        const init = {
            headers: Object.fromEntries(headers),
            redirect: "manual",
            signal,
            decompress: false,
            ...post,
        };
        const response = await globalThis.fetch(url, init);
        if (response.body)
            this.#attach(response.body, response.headers.get("content-encoding"));
        if (signal.aborted)
            this.#release?.();
        return { status: response.status, headers: [...response.headers] };
    }
    /** Fewer than `minBytes` mean that the body has ended. */
    async read(minBytes, maxBytes) {
        const chunks = [];
        for (let wanted = maxBytes; wanted > maxBytes - minBytes;) {
            const chunk = this.#unread ?? (await this.#next?.())?.value;
            if (!chunk) {
                this.#isFinished = true;
                break;
            }
            this.#unread = chunk.length > wanted ? chunk.subarray(wanted) : undefined;
            chunks.push(chunk.subarray(0, wanted));
            wanted -= chunk.length;
        }
        return chunks;
    }
    close() {
        if (this.#isFinished)
            return;
        this.#isFinished = true;
        this.#release?.();
        this.#controller.abort();
    }
    #attach(body, contentEncoding) {
        const reader = body.getReader();
        const cancel = () => void reader.cancel().catch(() => { });
        const codings = INFLATES_BY_HAND ? (contentEncoding?.toLowerCase().split(",") ?? []) : [];
        const inflaters = codings.reverse().flatMap((name) => INFLATERS.get(name.trim())?.() ?? []);
        const last = inflaters.at(-1);
        if (!last) {
            this.#next = () => reader.read();
            this.#release = cancel;
            return;
        }
        const compressed = Readable.from(chunksOf(reader), { objectMode: false });
        // An error reaches the reader of the last stream, so the callback has nothing to do.
        pipeline([compressed, ...inflaters], () => { });
        // `pipeline` stops listening once all is written, which may be before the reader starts to.
        last.on("error", () => { });
        const inflated = last[Symbol.asyncIterator]();
        // Servers also name a coding for an empty body, which zlib takes for a damaged one.
        this.#next = () => inflated
            .next()
            .catch((error) => (compressed.readableDidRead ? Promise.reject(error) : {}));
        this.#release = () => {
            last.destroy();
            cancel();
        };
    }
}
async function* chunksOf(reader) {
    for (let read = await reader.read(); !read.done; read = await reader.read())
        yield read.value;
}
