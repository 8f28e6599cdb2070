// Limits what a stream may decode to, and notices damage that pdf.js passes over in silence.
import { brotliDecompressSync, inflateRawSync, inflateSync } from "node:zlib";
import { pdfjs } from "./library.js";
import { LimitError } from "./memory.js";
const MAX_STREAM_BYTES = 32 << 20;
const ZLIB_HEADER_BYTES = 2;
const BOUNDED = { maxOutputLength: MAX_STREAM_BYTES };
const damaged = new WeakSet();
const { ensureBuffer } = pdfjs.DecodeStream.prototype;
pdfjs.DecodeStream.prototype.ensureBuffer = function (bytes) {
    if (bytes > MAX_STREAM_BYTES)
        throw new LimitError();
    return ensureBuffer.call(this, bytes);
};
const { readBlock: inflateLeniently } = pdfjs.FlateStream.prototype;
pdfjs.FlateStream.prototype.readBlock = function () {
    if (!damaged.has(this) && !decode(this, inflate))
        this.stream.skip(ZLIB_HEADER_BYTES);
    if (damaged.has(this))
        inflateLeniently.call(this);
};
pdfjs.BrotliStream.prototype.readBlock = function () {
    decode(this, (bytes) => brotliDecompressSync(bytes, BOUNDED));
    this.eof = true;
};
// Otherwise pdf.js would use `DecompressionStream`, which has no limit.
for (const { prototype } of [pdfjs.FlateStream, pdfjs.BrotliStream]) {
    Object.defineProperty(prototype, "isAsync", { value: false });
}
function inflate(bytes) {
    try {
        return inflateSync(bytes, BOUNDED);
    }
    catch (error) {
        // Some writers leave the checksum out.
        if (Object(error).code !== "Z_BUF_ERROR")
            throw error;
        return inflateRawSync(bytes.subarray(ZLIB_HEADER_BYTES), BOUNDED);
    }
}
/** Fills the filter's buffer in one step, or else marks it as damaged and rewinds its source. */
function decode(filter, decompress) {
    filter.stream.reset();
    const encoded = filter.stream.getBytes();
    try {
        const bytes = decompress(encoded);
        // pdf.js expects a plain array that starts its buffer.
        filter.buffer =
            bytes.byteOffset === 0
                ? new Uint8Array(bytes.buffer, 0, bytes.length)
                : new Uint8Array(bytes);
        filter.bufferLength = bytes.length;
        filter.eof = true;
        return true;
    }
    catch (error) {
        if (Object(error).code === "ERR_BUFFER_TOO_LARGE")
            throw new LimitError();
        damaged.add(filter);
        filter.stream.reset();
        return false;
    }
}
/** As much of a content stream as can be decoded, and whether that is all of it. */
export function contentOf(stream) {
    if (!(stream instanceof pdfjs.BaseStream) || stream.isImageStream) {
        return { bytes: new Uint8Array(), isWhole: false };
    }
    stream.reset();
    const bytes = stream.getBytes();
    let isWhole = true;
    for (let layer = stream; layer; layer = layer.stream) {
        // pdf.js puts an empty stream in place of a filter that fails to start.
        const hasFailed = layer instanceof pdfjs.NullStream && stream.dict?.get("Length") !== 0;
        isWhole &&= !hasFailed && !damaged.has(layer);
    }
    return { bytes, isWhole };
}
/** Whether the parser missed the end of an inline image, and took text operators for its data. */
export function hidesText(image) {
    if (!(image instanceof pdfjs.BaseStream))
        return false;
    let encoded = image;
    while (encoded.stream)
        encoded = encoded.stream;
    encoded.reset();
    const { buffer, byteOffset, length } = encoded.getBytes();
    const data = Buffer.from(buffer, byteOffset, length).toString("latin1");
    return /\sBT\s/.test(data) && /[)>\]]\s?T[jJ]\s/.test(data);
}
