// No resolver knows a name under `.invalid`, so a request that arrives used the guard's own lookup.

import assert from "node:assert/strict";
import dns from "node:dns/promises";
import { test } from "node:test";
import { reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const echoHost = (request, response) =>
  reply(request.headers.host, "text/plain")(request, response);

test("plain http connects to the checked addresses in turn, under the URL's own name", () =>
  withServer(echoHost, async (origin) => {
    const [usual, host] = [dns.lookup, `site.invalid:${new URL(origin).port}`];
    // The server listens on the second of these only. Other systems than Linux lack the first.
    const addresses = ["127.0.0.2", "127.0.0.1"].slice(process.platform === "linux" ? 0 : 1);
    dns.lookup = async () => addresses.map((address) => ({ address, family: 4 }));
    try {
      assert.equal((await webfetch({ url: `http://${host}/` })).body.trim(), host);
    } finally {
      dns.lookup = usual;
    }
  }));
