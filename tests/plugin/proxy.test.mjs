// Each case runs the command with an environment of its own. Loopback never goes to a proxy, so the
// cases ask for a name under `.invalid`: a request that misses the proxy goes nowhere.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { runProgram, withFolder } from "../support/process.mjs";
import { reply, withServer } from "../support/server.mjs";
import { BUILT } from "../support/tool.mjs";

const NO_DNS = fileURLToPath(new URL("../support/no-dns.cjs", import.meta.url));
const HOST = "site.invalid:8080";
const direct = reply("direct", "text/plain");

async function command(url, variables) {
  const { stdout, stderr } = await withFolder((HOME) =>
    runProgram(process.execPath, ["--require", NO_DNS, `${BUILT}cli.js`, url], {
      cwd: HOME,
      env: { BUN_BE_BUN: "1", HOME, ...variables },
    }),
  );
  return stdout + stderr;
}

/** Runs `use` with a proxy that answers plain requests itself, and has `onTunnel` take the rest. */
async function withProxy(onTunnel, use) {
  const seen = [];
  const headers = { "content-encoding": "gzip", "x-a": "a".repeat(20_000) };
  const proxy = createServer((request, response) => {
    seen.push(request);
    reply(gzipSync("proxied"), "text/plain", headers)(request, response);
  });
  proxy.on("connect", (request, socket) => {
    seen.push(request);
    onTunnel(socket.on("error", () => {}));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`127.0.0.1:${proxy.address().port}`, seen);
  } finally {
    proxy.close();
  }
}

const refuse = (socket) => socket.end("HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n");

test("a proxy takes a plain request, with the proxy's credentials", () =>
  withProxy(refuse, async (proxy, seen) => {
    const url = `http://${HOST}/a`;
    assert.match(await command(url, { HTTP_PROXY: `http://me:p%40ss@${proxy}` }), /proxied/);
    assert.equal(seen[0].url, url);
    assert.equal(seen[0].headers["proxy-authorization"], `Basic ${btoa("me:p@ss")}`);
    assert.match(await command(url, { http_proxy: proxy }), /proxied/);
    assert.match(await command(url, { ALL_PROXY: `http://${proxy}` }), /proxied/);
  }));

test("loopback goes to no proxy", () =>
  withServer(direct, (url) =>
    withProxy(refuse, async (proxy, seen) => {
      const variables = { HTTP_PROXY: `http://${proxy}`, NODE_USE_ENV_PROXY: "1" };
      assert.match(await command(url, variables), /direct/);
      assert.equal(seen.length, 0);
    }),
  ));

test("HTTPS_PROXY opens a tunnel, in which TLS begins", () =>
  withServer(direct, (url) => {
    const open = (socket) => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(connect(new URL(url).port, "127.0.0.1").on("error", () => {})).pipe(socket);
    };
    return withProxy(open, async (proxy, seen) => {
      // The server speaks no TLS.
      assert.match(await command(`https://${HOST}`, { HTTPS_PROXY: `http://${proxy}` }), /TLS/);
      assert.deepEqual([seen[0].method, seen[0].url], ["CONNECT", HOST]);
    });
  }));

test("a failure names the proxy's variable, and not its password", async () => {
  const closed = await withServer({}, (url) => url.replace("//", "//me:hunter2@"));
  const unreachable = await command(`http://${HOST}`, { HTTP_PROXY: closed });
  assert.match(unreachable, /connection refused.*HTTP_PROXY/);
  assert.doesNotMatch(unreachable, /hunter2/);
  const refused = await withProxy(refuse, (proxy) =>
    command(`https://${HOST}`, { HTTPS_PROXY: `http://${proxy}` }),
  );
  assert.match(refused, /the proxy refused/);
});
