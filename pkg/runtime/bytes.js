// Buffers for the bodies and outputs that pass between threads.
const LARGE_BYTES = 1 << 20;
/**
 * Fresh memory takes several times as long to fill. So a worker writes its output to the buffer that
 * the body came in, and the host's thread then uses that for the next body.
 */
let spare;
/** Returns bytes that are still to be filled. Their buffer may be longer, and hold an earlier page. */
export function allocateBytes(length) {
    // A resizable buffer has pages of its own, which go back to the system. Node takes any other from
    // `malloc`, which on Linux then keeps up to 64 MB for each thread.
    if (length >= LARGE_BYTES) {
        return new Uint8Array(new ArrayBuffer(length, { maxByteLength: length }), 0, length);
    }
    if (!spare || spare.byteLength < length)
        return new Uint8Array(length);
    const bytes = new Uint8Array(spare, 0, length);
    spare = undefined;
    return bytes;
}
/** Takes back what `allocateBytes` gave. A large buffer could otherwise wait long to be collected. */
export function releaseBytes({ buffer }) {
    if (buffer.resizable) {
        // Bun keeps the pages of a buffer that has only shrunk, and Node 20 can do no more than that.
        if (buffer.transferToFixedLength)
            buffer.transferToFixedLength(0);
        else
            buffer.resize(0);
    }
    else if (buffer.byteLength < LARGE_BYTES && buffer.byteLength > (spare?.byteLength ?? 0)) {
        spare = buffer;
    }
}
