// One budget for the bytes that all running calls of this process hold: what they have downloaded,
// what they have sent to workers, and what came back. It is kept here and not in the core, because
// the bytes are in the shim's buffers too, and a trap replaces the core's instance.
/** A call that holds no more than this is an ordinary one, and large ones must not starve it. */
const SMALL_CALL_BYTES = 6 << 20;
/**
 * A call waits while all calls together hold more than the limit for its size. The one call that
 * is past the limit does not count against small ones.
 */
const LIMIT_FOR_LARGE_CALLS = 16 << 20;
const LIMIT_FOR_SMALL_CALLS = 24 << 20;
let heldBytes = 0;
/**
 * The one call that may go past the limit, up to the limits of a single call. Without it, calls
 * that each hold a part of their body would wait for one another for ever.
 */
let overdrawn;
/** Each waiting step's test for room, oldest first. */
const waiting = new Set();
/** Whether some call is waiting for memory that the others hold. */
export function isBudgetSpent() {
    return waiting.size > 0;
}
/** One call's share of the budget. */
export class MemoryAccount {
    #bytes = 0;
    /** The part of `#bytes` that was reserved and has not arrived yet. */
    #creditBytes = 0;
    #isClosed = false;
    /** Whether the call may go on to read or convert something. */
    hasRoom() {
        return this.#creditBytes > 0 || this.#fits(0);
    }
    /** Counts bytes that have arrived until the call ends, as far as they were not reserved. */
    add(bytes) {
        const reserved = Math.min(bytes, this.#creditBytes);
        this.#creditBytes -= reserved;
        this.#count(bytes - reserved);
    }
    /** Counts the most that a read may bring while it runs, so that many at once cannot all pass. */
    async whileReading(maxBytes, read) {
        const bytes = Math.max(maxBytes - this.#creditBytes, 0);
        this.#count(bytes);
        try {
            return await read;
        }
        finally {
            this.#count(-bytes);
        }
    }
    /** Waits until the budget has room for `bytes` that are about to arrive, and counts them. */
    reserve(bytes, signal) {
        return new Promise((resolve, reject) => {
            const attempt = () => {
                const lacking = Math.max(bytes - this.#creditBytes, 0);
                const isCovered = lacking === 0 && this.#creditBytes > 0;
                if (!signal.aborted && !isCovered && !this.#fits(lacking))
                    return;
                waiting.delete(attempt);
                if (signal.aborted)
                    return reject(new Error("cancelled"));
                this.#creditBytes += lacking;
                this.#count(lacking);
                resolve();
            };
            waiting.add(attempt);
            signal.addEventListener("abort", attempt, { once: true });
            attempt();
        });
    }
    /** Gives back all that the call held. */
    close() {
        if (overdrawn === this)
            overdrawn = undefined;
        heldBytes -= this.#bytes;
        this.#bytes = 0;
        this.#isClosed = true;
        wakeWaiting();
    }
    #fits(bytes) {
        const isSmall = this.#bytes + bytes <= SMALL_CALL_BYTES;
        const limit = isSmall ? LIMIT_FOR_SMALL_CALLS : LIMIT_FOR_LARGE_CALLS;
        const countedBytes = heldBytes - (isSmall && overdrawn ? overdrawn.#bytes : 0);
        return this.#isClosed || countedBytes + bytes < limit || mayOverdraw(this);
    }
    #count(bytes) {
        if (this.#isClosed)
            return;
        this.#bytes += bytes;
        heldBytes += bytes;
        // The bytes that a read did bring are counted first, in this same turn of the event loop.
        if (bytes < 0 && waiting.size > 0)
            setImmediate(wakeWaiting);
    }
}
/** Past the limit, the first call to ask becomes the one that may go on. */
function mayOverdraw(account) {
    return (overdrawn ??= account) === account;
}
function wakeWaiting() {
    for (const attempt of waiting)
        attempt();
}
