// Undoes a body's content codings, a piece at a time and off the host's thread. It forgives what
// browsers do, but tells a stream that stops halfway from one that lacks only its trailer.
import * as zlib from "node:zlib";
import { busyTurn } from "../runtime/yield.js";
import { errorWithCode } from "./fault.js";
/** As in curl. Each may hold a window of 16 MiB. */
const MAX_CODINGS = 5;
const OPTIONS = { chunkSize: 64 << 10 };
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
/** Node 20 has no zstd, and its first releases no `crc32`. */
const { createZstdDecompress, crc32 } = zlib;
const DECODERS = new Map([
    ["gzip", gzip],
    ["x-gzip", gzip],
    ["deflate", deflate],
    ["br", (input) => through(zlib.createBrotliDecompress(OPTIONS), input)],
    ["zstd", zstd],
]);
/** Names that are no coding, such as `utf-8`, are passed over. */
export function inflated(body, codings, signal) {
    const names = codings.toLowerCase().split(",");
    const decoders = names.flatMap((name) => DECODERS.get(name.trim()) ?? []);
    if (decoders.length > MAX_CODINGS) {
        return { next: () => Promise.reject(errorWithCode("TOO_MANY_CODINGS")) };
    }
    return decoders.reduceRight((chunks, decode) => decoded(new Input(chunks, signal), decode), body);
}
async function* decoded(input, decode) {
    try {
        // Servers also name a coding for an empty body.
        if ((await input.peek(1)).length === 0)
            return input.isWhole;
        return yield* decode(input);
    }
    finally {
        await input.close();
    }
}
/** <https://www.rfc-editor.org/rfc/rfc1952#section-2.3> */
async function* gzip(input) {
    if (!(await input.startsWith(GZIP_MAGIC)))
        return yield* zlibStream(input);
    do {
        const flags = (await input.take(10))[3] ?? 0;
        if (flags & 4) {
            const [low = 0, high = 0] = await input.take(2);
            await input.take(low + 256 * high);
        }
        if (flags & 8)
            await input.skipPastZero();
        if (flags & 16)
            await input.skipPastZero();
        if (flags & 2)
            await input.take(2);
        let sum = 0;
        const add = (chunk) => (sum = crc32?.(chunk, sum) ?? 0);
        if (!(yield* through(zlib.createInflateRaw(OPTIONS), input, add)))
            return false;
        const trailer = await input.take(8);
        if (crc32 && trailer.length === 8 && trailer.readUInt32LE() !== sum) {
            throw errorWithCode("Z_DATA_ERROR");
        }
    } while (await input.startsWith(GZIP_MAGIC));
    return input.isWhole;
}
/** Servers send each of three formats under this name. */
async function* deflate(input) {
    const isWrapped = (await input.startsWith(GZIP_MAGIC)) || isZlibHeader(await input.peek(2));
    return yield* isWrapped ? gzip(input) : through(zlib.createInflateRaw(OPTIONS), input);
}
async function* zlibStream(input) {
    if (!isZlibHeader(await input.take(2)))
        throw errorWithCode("Z_DATA_ERROR");
    return yield* through(zlib.createInflateRaw(OPTIONS), input);
}
/** <https://www.rfc-editor.org/rfc/rfc1950#section-2.2> */
function isZlibHeader([method = 0, flags = 0]) {
    return (method & 0x8f) === 8 && (method * 256 + flags) % 31 === 0;
}
async function* zstd(input) {
    if (!createZstdDecompress)
        throw errorWithCode("NO_DECODER");
    do {
        const frame = new Input(zstdFrame(input), input.signal);
        yield* through(createZstdDecompress(OPTIONS), frame);
        if (!frame.isWhole)
            return false;
    } while (await input.startsWith(ZSTD_MAGIC));
    return input.isWhole;
}
/**
 * The bytes of one frame. Bun and Node 22 do not report one that stops halfway.
 * <https://www.rfc-editor.org/rfc/rfc8878#section-3.1.1>
 */
async function* zstdFrame(input) {
    const flags = (await input.peek(5))[4] ?? 0;
    const isOneSegment = (flags >> 5) & 1;
    const sizeBytes = flags >> 6 ? 1 << (flags >> 6) : isOneSegment;
    const dictionaryBytes = (1 << (flags & 3)) >> 1;
    yield await input.take(6 - isOneSegment + dictionaryBytes + sizeBytes);
    for (let isLast = false; !isLast;) {
        const start = await input.peek(3);
        if (start.length < 3)
            return false;
        const header = start.readUIntLE(0, 3);
        const isRun = (header & 6) === 2;
        const length = 3 + (isRun ? 1 : header >> 3);
        const block = await input.take(length);
        if (block.length < length)
            return false;
        isLast = (header & 1) === 1;
        yield isLast && flags & 4 ? Buffer.concat([block, await input.take(4)]) : block;
    }
    return true;
}
/** Inflates one stream, no faster than it is read, and leaves what follows it in `input`. */
async function* through(inflater, input, onChunk) {
    let error;
    let isBusy = false;
    let resume;
    const wake = () => resume?.();
    const rest = () => {
        isBusy = false;
        wake();
    };
    inflater.on("readable", wake).on("end", rest);
    inflater.on("error", (thrown) => {
        error = thrown;
        rest();
    });
    try {
        for (let fed = 0;;) {
            const compressed = await input.next();
            isBusy = true;
            if (compressed)
                inflater.write(compressed, (thrown) => thrown || rest());
            else
                inflater.end();
            for (;;) {
                const chunk = inflater.read();
                if (!chunk && !isBusy)
                    break;
                if (chunk) {
                    onChunk?.(chunk);
                    yield chunk;
                }
                else {
                    await new Promise((resolve) => (resume = resolve));
                }
                await busyTurn();
            }
            if (!compressed && error?.code === "Z_BUF_ERROR")
                return false;
            if (error)
                throw error;
            if (!compressed)
                return true;
            fed += compressed.length;
            if (inflater.bytesWritten < fed) {
                input.putBack(compressed.subarray(inflater.bytesWritten - fed));
                return true;
            }
        }
    }
    finally {
        inflater.destroy();
    }
}
/** Compressed bytes, with a way to look ahead. */
class Input {
    /** False once an outer coding has stopped halfway. */
    isWhole = true;
    signal;
    #chunks;
    #ahead;
    constructor(chunks, signal) {
        this.#chunks = chunks;
        this.signal = signal;
    }
    /** `undefined` past the end. */
    async next() {
        await busyTurn();
        // Endless input may inflate to nothing, and then no reader gets a chance to stop it.
        this.signal.throwIfAborted();
        const ahead = this.#ahead;
        this.#ahead = undefined;
        if (ahead?.length)
            return ahead;
        const { done, value } = await this.#chunks.next();
        if (!done)
            return value;
        if (value === false)
            this.isWhole = false;
        return undefined;
    }
    /** For the unused end of what `next` gave. */
    putBack(bytes) {
        this.#ahead = bytes;
    }
    /** Fewer than `count` only at the end. */
    async peek(count) {
        let bytes = new Uint8Array();
        for (let more; bytes.length < count && (more = await this.next());) {
            bytes = bytes.length > 0 ? Buffer.concat([bytes, more]) : more;
        }
        if (count > 0)
            this.putBack(bytes);
        return Buffer.from(bytes.subarray(0, count));
    }
    async take(count) {
        const bytes = await this.peek(count);
        this.#ahead = this.#ahead?.subarray(count);
        return bytes;
    }
    async startsWith(magic) {
        return magic.equals(await this.peek(magic.length));
    }
    async skipPastZero() {
        for (let bytes; (bytes = await this.next());) {
            const zero = bytes.indexOf(0);
            if (zero >= 0)
                return this.putBack(bytes.subarray(zero + 1));
        }
    }
    async close() {
        await this.#chunks.return?.();
    }
}
