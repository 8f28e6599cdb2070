// Lets identical requests that are under way at the same time share one transfer.
import { busyTurn } from "../runtime/yield.js";
import { Transfer } from "./transfer.js";
/** A request that joins late needs every chunk so far, so only this much is kept for it. */
const MAX_KEPT_BYTES = 1 << 20;
/** The transfers that another request may still join. */
export class Downloads {
    #joinable = new Map();
    open(request) {
        // A POST may change something, so each one is sent.
        if (request.body !== null)
            return new OpenResponse(new SharedTransfer(request, () => { }), {});
        const key = JSON.stringify({ ...request, is_refresh: undefined });
        let download = request.is_refresh ? undefined : this.#joinable.get(key);
        if (!download) {
            const transfer = new SharedTransfer(request, () => {
                if (this.#joinable.get(key)?.transfer === transfer)
                    this.#joinable.delete(key);
            });
            download = { transfer, start: {} };
            this.#joinable.set(key, download);
        }
        return new OpenResponse(download.transfer, download.start);
    }
}
/** Reads each chunk once for all of its readers, and ends when the last has left. */
class SharedTransfer {
    head;
    #transfer = new Transfer();
    #stopJoining;
    #readers = 0;
    #bytes = 0;
    constructor(request, stopJoining) {
        this.#stopJoining = stopJoining;
        this.head = this.#transfer.open(request);
        this.head.catch(stopJoining);
    }
    get isBrokenOff() {
        return this.#transfer.isBrokenOff;
    }
    /** Whether it has one reader, and is too far on for another to join. */
    get isExclusive() {
        return this.#readers === 1 && this.#bytes > MAX_KEPT_BYTES;
    }
    join() {
        this.#readers++;
    }
    /** A reader that gave up may try again, and must then get a connection of its own. */
    leave() {
        this.#stopJoining();
        if (--this.#readers === 0)
            this.#transfer.close();
    }
    async nextChunk() {
        let chunk;
        try {
            chunk = await this.#transfer.next();
            return chunk && { chunk, after: {} };
        }
        finally {
            if (!chunk || (this.#bytes += chunk.length) > MAX_KEPT_BYTES)
                this.#stopJoining();
        }
    }
}
/** One reader of a response. */
export class OpenResponse {
    /** Whether this reader has come to an end that lies in the middle of a compressed stream. */
    isBrokenOff = false;
    head;
    #transfer;
    #position;
    #unread;
    constructor(transfer, start) {
        this.head = transfer.head;
        this.#transfer = transfer;
        this.#position = start;
        transfer.join();
    }
    /** Fewer than `minBytes` mean that the body has ended. */
    async read(minBytes, maxBytes) {
        const chunks = [];
        for (let wanted = maxBytes; wanted > maxBytes - minBytes;) {
            const chunk = this.#unread ?? (await this.#nextChunk());
            if (!chunk) {
                this.isBrokenOff = this.#transfer?.isBrokenOff ?? false;
                break;
            }
            this.#unread = chunk.length > wanted ? chunk.subarray(wanted) : undefined;
            chunks.push(chunk.subarray(0, wanted));
            wanted -= chunk.length;
        }
        return chunks;
    }
    close() {
        this.#transfer?.leave();
        this.#transfer = undefined;
    }
    async #nextChunk() {
        // The runtime stops reading a socket whose chunks are not taken, so many at once cannot fill a turn.
        await busyTurn();
        if (!this.#transfer)
            return undefined;
        const next = await (this.#position.next ??= this.#transfer.nextChunk());
        // A place that has survived one collection would keep all later chunks alive until a full one.
        if (this.#transfer?.isExclusive)
            delete this.#position.next;
        if (next)
            this.#position = next.after;
        return next?.chunk;
    }
}
