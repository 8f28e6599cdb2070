import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import * as zlib from "node:zlib";
import { withFolder } from "../support/process.mjs";
import { reply, signalled, withServer } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } = zlib;

const TIDES = Array.from({ length: 900 }, (_, day) => `${day}: ${day ** 3 % 977} cm`).join("\n");
const GZIP = gzipSync(TIDES);

const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const half = (bytes) => bytes.subarray(0, bytes.length / 2);
const coded = (coding, body, type = "text/plain") =>
  reply(body, type, { "content-encoding": coding, etag: '"1"' });
const read = (coding, body) => withServer(coded(coding, body), (url) => webfetch({ url }));

/** With an extra field, a name, a comment and a checksum in its header. */
const FULL_HEADER = joined([31, 139, 8, 30, 0, 0, 0, 0, 0, 3, 2, 0], "..", "a.txt\0", "b\0", "..");

const WHOLE = {
  "raw deflate": ["deflate", deflateRawSync(TIDES)],
  "deflate with no checksum": ["deflate", deflateSync(TIDES).subarray(0, -4)],
  "gzip called deflate": ["deflate", GZIP],
  "gzip with no trailer": ["gzip", GZIP.subarray(0, -8)],
  "gzip with half a trailer": ["X-GZIP", GZIP.subarray(0, -3)],
  "gzip with every header field": ["gzip", joined(FULL_HEADER, GZIP.subarray(10))],
  "gzip of two members": ["gzip", joined(gzipSync(TIDES.slice(0, 99)), gzipSync(TIDES.slice(99)))],
  "bytes after gzip": ["gzip", joined(GZIP, "<!-- served in 3 ms -->")],
  "bytes after deflate": ["deflate", joined(deflateSync(TIDES), "\r\nmore")],
  "bytes after brotli": ["br", joined(brotliCompressSync(TIDES), "\r\nmore")],
  "two codings": ["gzip, identity, br", brotliCompressSync(GZIP)],
  "two headers": [["gzip", "br"], brotliCompressSync(GZIP)],
  "a name that is no coding": ["utf-8", TIDES],
  ...(zstdCompressSync && {
    "zstd of two frames": [
      "zstd",
      joined(...[TIDES.slice(0, 99), TIDES.slice(99)].map((part) => zstdCompressSync(part))),
    ],
  }),
};

for (const [name, [coding, body]] of Object.entries(WHOLE)) {
  test(`${name} is read whole`, async () => {
    const result = await read(coding, body);
    assert.equal(result.body, TIDES);
    assert.ok(!result.front.truncated);
  });
}

test("a body is read the same when it comes a byte at a time", async () => {
  const body = joined(FULL_HEADER, gzipSync("ebb, ").subarray(10), gzipSync("flood"), "!!!");
  const drip = async (_, response) => {
    response.writeHead(200, { "content-type": "text/plain", "content-encoding": "gzip" });
    for (const byte of body) await sleep(1, response.write(Buffer.from([byte])));
    response.end();
  };
  assert.equal((await withServer(drip, (url) => webfetch({ url }))).body, "ebb, flood");
});

const HALVES = {
  gzip: half(GZIP),
  deflate: half(deflateSync(TIDES)),
  br: half(brotliCompressSync(TIDES)),
  "gzip, br": brotliCompressSync(half(GZIP)),
  "br, gzip": half(gzipSync(brotliCompressSync(TIDES))),
};

for (const [coding, body] of Object.entries(HALVES)) {
  test(`half a stream of ${coding} is flagged, and not cached`, () =>
    withServer(coded(coding, body), async (url, requests) => {
      const call = newTool();
      await call({ url });
      const result = await call({ url });
      assert.equal(result.front.truncated, true);
      assert.match(
        result.body,
        /^\[webfetch: The compressed data breaks off.*\n\n0: 0 cm\n1: 1 cm/,
      );
      assert.ok(result.body.endsWith("[..content truncated..]"));
      assert.equal(requests[1].headers["if-none-match"], undefined);
    }));
}

test("half a stream of zstd is an error", () =>
  assert.rejects(
    // A frame with a raw block of 100 bytes, of which none came.
    read("zstd", Buffer.from("28b52ffd0058210300", "hex")),
    zstdCompressSync ? /breaks off/ : /cannot decompress/,
  ));

test("half a binary file is an error", () =>
  withServer(coded("gzip", half(GZIP), "application/zip"), (url) =>
    assert.rejects(webfetch({ url }), /Could not fetch the whole of .* breaks off/),
  ));

test("a wrong checksum is an error", () =>
  assert.rejects(read("gzip", joined(GZIP.subarray(0, -8), "12345678")), /is damaged/));

test("five codings are undone, and more are refused", async () => {
  const layers = (count) => {
    const codings = Array(count).fill("br");
    return read(
      codings.join(),
      codings.reduce((body) => brotliCompressSync(body), TIDES),
    );
  };
  assert.equal((await layers(5)).body, TIDES);
  await assert.rejects(layers(7), /compressed more than 5 times/);
});

test("endless input that inflates to nothing ends with the deadline", () => {
  const closed = signalled();
  const emptyBlocks = Buffer.alloc(50_000, Buffer.from([0, 0, 0, 255, 255]));
  const flood = (request, response) => {
    response.writeHead(200, { "content-type": "text/plain", "content-encoding": "deflate" });
    const timer = setInterval(() => response.write(emptyBlocks), 5);
    request.socket.on("close", () => closed.resolve(clearInterval(timer)));
  };
  return withServer(flood, async (url) => {
    await assert.rejects(webfetch({ url, timeout: 1 }), /timed out/);
    await closed.promise;
  });
});

test("a gzipped text file is read, and saved as it was served", () =>
  withFolder((folder) =>
    withServer(reply(GZIP, "application/gzip", { etag: '"1"' }), async (origin) => {
      const [call, url] = [newTool({ webfetch: { binary_dir: folder } }), `${origin}/tides.txt.gz`];
      assert.equal((await call({ url })).body, TIDES);
      const { front } = await call({ url, save_binary: true });
      assert.deepEqual(readFileSync(front.saved_path), GZIP);
    }),
  ));
