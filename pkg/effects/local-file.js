// Gives the core the command's file as though it were a response.
/** Has what the `read` effect needs of an open response. */
export class LocalResponse {
    isBrokenOff = false;
    #rest;
    constructor(file) {
        this.#rest = file.bytes;
    }
    async read(_minBytes, maxBytes) {
        const chunk = this.#rest.subarray(0, maxBytes);
        this.#rest = this.#rest.subarray(chunk.length);
        return [chunk];
    }
    close() {
        this.#rest = new Uint8Array();
    }
}
