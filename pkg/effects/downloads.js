// Lets identical requests that are under way at the same time share one transfer.
import { Transfer } from "./transfer.js";
/** The transfers that another request may still join. */
export class Downloads {
    #underWay = new Map();
    open(request) {
        // A POST may change something, so each one is sent.
        if (request.body !== null)
            return new OpenResponse(new SharedTransfer(request, () => { }));
        const key = JSON.stringify(request);
        const transfer = this.#underWay.get(key) ??
            new SharedTransfer(request, () => {
                if (this.#underWay.get(key) === transfer)
                    this.#underWay.delete(key);
            });
        this.#underWay.set(key, transfer);
        return new OpenResponse(transfer);
    }
}
/** Keeps each chunk for the readers that are behind, and ends when the last has left. */
class SharedTransfer {
    head;
    #transfer = new Transfer();
    #chunks = [];
    #onEnd;
    #readers = 0;
    constructor(request, onEnd) {
        this.#onEnd = onEnd;
        this.head = this.#transfer.open(request);
        this.head.catch(onEnd);
    }
    /** `undefined` past the end. */
    chunk(index) {
        return (this.#chunks[index] ??= this.#nextChunk());
    }
    get isBrokenOff() {
        return this.#transfer.isBrokenOff;
    }
    join() {
        this.#readers++;
    }
    leave() {
        if (--this.#readers > 0)
            return;
        this.#onEnd();
        this.#transfer.close();
    }
    async #nextChunk() {
        let chunk;
        try {
            return (chunk = await this.#transfer.next());
        }
        finally {
            if (!chunk)
                this.#onEnd();
        }
    }
}
/** One reader's place in a response. */
export class OpenResponse {
    /** Whether this reader has come to an end that lies in the middle of a compressed stream. */
    isBrokenOff = false;
    head;
    #transfer;
    #index = 0;
    #unread;
    constructor(transfer) {
        this.head = transfer.head;
        this.#transfer = transfer;
        transfer.join();
    }
    /** Fewer than `minBytes` mean that the body has ended. */
    async read(minBytes, maxBytes) {
        const chunks = [];
        for (let wanted = maxBytes; wanted > maxBytes - minBytes;) {
            const chunk = this.#unread ?? (await this.#transfer?.chunk(this.#index++));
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
}
