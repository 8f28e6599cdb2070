// Lets identical requests that are under way at the same time share one transfer.

import type { Head } from "../generated/Head.js";
import { type HttpRequest, Transfer } from "./transfer.js";

/** The transfers that another request may still join. */
export class Downloads {
  readonly #underWay = new Map<string, SharedTransfer>();

  open(request: HttpRequest): OpenResponse {
    // A POST may change something, so each one is sent.
    if (request.body !== null) return new OpenResponse(new SharedTransfer(request, () => {}));
    const key = JSON.stringify(request);
    const transfer: SharedTransfer =
      this.#underWay.get(key) ??
      new SharedTransfer(request, () => {
        if (this.#underWay.get(key) === transfer) this.#underWay.delete(key);
      });
    this.#underWay.set(key, transfer);
    return new OpenResponse(transfer);
  }
}

/** Keeps each chunk for the readers that are behind, and ends when the last has left. */
class SharedTransfer {
  readonly head: Promise<Head>;
  readonly #transfer = new Transfer();
  readonly #chunks: Promise<Uint8Array | undefined>[] = [];
  readonly #onEnd: () => void;
  #readers = 0;

  constructor(request: HttpRequest, onEnd: () => void) {
    this.#onEnd = onEnd;
    this.head = this.#transfer.open(request);
    this.head.catch(onEnd);
  }

  /** `undefined` past the end. */
  chunk(index: number): Promise<Uint8Array | undefined> {
    return (this.#chunks[index] ??= this.#nextChunk());
  }

  get isBrokenOff(): boolean {
    return this.#transfer.isBrokenOff;
  }

  join(): void {
    this.#readers++;
  }

  leave(): void {
    if (--this.#readers > 0) return;
    this.#onEnd();
    this.#transfer.close();
  }

  async #nextChunk(): Promise<Uint8Array | undefined> {
    let chunk: Uint8Array | undefined;
    try {
      return (chunk = await this.#transfer.next());
    } finally {
      if (!chunk) this.#onEnd();
    }
  }
}

/** One reader's place in a response. */
export class OpenResponse {
  /** Whether this reader has come to an end that lies in the middle of a compressed stream. */
  isBrokenOff = false;
  readonly head: Promise<Head>;
  #transfer: SharedTransfer | undefined;
  #index = 0;
  #unread: Uint8Array | undefined;

  constructor(transfer: SharedTransfer) {
    this.head = transfer.head;
    this.#transfer = transfer;
    transfer.join();
  }

  /** Fewer than `minBytes` mean that the body has ended. */
  async read(minBytes: number, maxBytes: number): Promise<Uint8Array[]> {
    const chunks: Uint8Array[] = [];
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

  close(): void {
    this.#transfer?.leave();
    this.#transfer = undefined;
  }
}
