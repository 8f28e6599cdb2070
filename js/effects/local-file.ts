// Gives the core the command's file as though it were a response.

import type { Head } from "../generated/Head.js";

/** What the command has read. The tools' adapters never have one. */
export interface LocalFile {
  bytes: Uint8Array;
  /** What a server would say about it. */
  headers: Head["headers"];
}

/** Has what the `read` effect needs of an open response. */
export class LocalResponse {
  readonly isBrokenOff = false;
  #rest: Uint8Array;

  constructor(file: LocalFile) {
    this.#rest = file.bytes;
  }

  async read(_minBytes: number, maxBytes: number): Promise<Uint8Array[]> {
    const chunk = this.#rest.subarray(0, maxBytes);
    this.#rest = this.#rest.subarray(chunk.length);
    return [chunk];
  }

  close(): void {
    this.#rest = new Uint8Array();
  }
}
