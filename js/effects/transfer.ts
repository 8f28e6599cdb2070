// One HTTP response, read on demand.

import { pipeline, Readable, type Transform } from "node:stream";
import * as zlib from "node:zlib";
import type { Effect } from "../generated/Effect.js";
import type { Head } from "../generated/Head.js";

/** Bun goes on inflating a body after it is cancelled, so there we inflate it ourselves. */
const INFLATES_BY_HAND = "Bun" in globalThis;

const INFLATERS = new Map<string, (() => Transform) | undefined>([
  ["gzip", zlib.createUnzip],
  ["x-gzip", zlib.createUnzip],
  ["deflate", zlib.createUnzip],
  ["br", zlib.createBrotliDecompress],
  ["zstd", (zlib as { createZstdDecompress?: () => Transform }).createZstdDecompress],
]);

export type HttpRequest = Extract<Effect, { kind: "request" }>;

type NextChunk = () => Promise<{ done?: boolean; value?: Uint8Array }>;

export class Transfer {
  readonly #controller = new AbortController();
  #next: NextChunk | undefined;
  #release: (() => void) | undefined;
  #isFinished = false;

  async open({ url, headers, body }: HttpRequest): Promise<Head> {
    const { signal } = this.#controller;
    const post = body === null ? {} : { method: "POST", body };
    const init: RequestInit & { decompress: boolean } = {
      headers: Object.fromEntries(headers),
      redirect: "manual",
      signal,
      decompress: false,
      ...post,
    };
    const response = await globalThis.fetch(url, init);
    if (response.body) this.#attach(response.body, response.headers.get("content-encoding"));
    if (signal.aborted) this.#release?.();
    return { status: response.status, headers: [...response.headers] };
  }

  /** `undefined` past the end of the body. */
  async next(): Promise<Uint8Array | undefined> {
    const chunk = (await this.#next?.())?.value;
    if (!chunk) this.#isFinished = true;
    return chunk;
  }

  close(): void {
    if (this.#isFinished) return;
    this.#isFinished = true;
    this.#release?.();
    this.#controller.abort();
  }

  #attach(body: ReadableStream<Uint8Array>, contentEncoding: string | null): void {
    const reader = body.getReader();
    const cancel = (): void => void reader.cancel().catch(() => {});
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
    pipeline([compressed, ...inflaters], () => {});
    // `pipeline` stops listening once all is written, which may be before the reader starts to.
    last.on("error", () => {});
    const inflated = last[Symbol.asyncIterator]();
    // Servers also name a coding for an empty body, which zlib takes for a damaged one.
    this.#next = () =>
      inflated
        .next()
        .catch((error: unknown) => (compressed.readableDidRead ? Promise.reject(error) : {}));
    this.#release = (): void => {
      last.destroy();
      cancel();
    };
  }
}

async function* chunksOf(
  reader: ReadableStreamDefaultReader<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}
