import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Downloads } from "../../build/pkg/effects/downloads.js";
import { reply, signalled, withServer, withSites } from "../support/server.mjs";
import { newTool } from "../support/tool.mjs";

/** Two calls, of which the second starts when the server has sent half of its text. */
function overlapping(check) {
  const [begun, released] = [signalled(), signalled()];
  const halves = async (_, response) => {
    response.writeHead(200, { "content-type": "text/plain" }).write("High ");
    begun.resolve();
    await released.promise;
    response.end("tide");
  };
  return withServer(halves, async (url, requests) => {
    const [fetchIt, controller, asked] = [newTool(), new AbortController(), signalled()];
    const first = fetchIt({ url }, { abort: controller.signal });
    await begun.promise;
    const second = fetchIt({ url }, { ask: async () => asked.resolve() });
    await asked.promise;
    await sleep(100);
    const again = () => fetchIt({ url });
    await check({ first, second, again, controller, release: released.resolve, requests });
  });
}

test("identical requests under way share a download, and each caller is asked", () =>
  overlapping(async ({ first, second, again, release, requests }) => {
    release();
    const bodies = [(await first).body, (await second).body];
    assert.deepEqual([bodies, requests.length], [["High tide", "High tide"], 1]);
    await again();
    assert.equal(requests.length, 2);
  }));

test("one caller's abort leaves the download to the other", () =>
  overlapping(async ({ first, second, controller, release, requests }) => {
    controller.abort();
    await assert.rejects(first, { name: "AbortError" });
    release();
    assert.deepEqual([(await second).body, requests.length], ["High tide", 1]);
  }));

/** The server never answers its first request, and numbers its answers to the others. */
function afterHangingRequest(check) {
  const begun = signalled();
  let count = 0;
  const handler = (request, response) =>
    ++count === 1 ? begun.resolve() : reply(`Answer ${count}`, "text/plain")(request, response);
  return withServer(handler, async (url) => {
    const [fetchIt, controller] = [newTool(), new AbortController()];
    const first = fetchIt({ url }, { abort: controller.signal }).catch(() => {});
    await begun.promise;
    const giveUp = () => (controller.abort(), first);
    await check({ url, fetchIt, giveUp }).finally(giveUp);
  });
}

test("refresh does not join a download that began before it", () =>
  afterHangingRequest(async ({ url, fetchIt }) => {
    assert.equal((await fetchIt({ url, refresh: true })).body, "Answer 2");
  }));

for (const delayed of ["head", "body"]) {
  test(`a download whose ${delayed} comes after a refresh leaves the refreshed page cached`, () => {
    const [begun, released] = [signalled(), signalled()];
    let count = 0;
    const handler = async (request, response) => {
      if (++count > 1) return reply("New tide", "text/plain")(request, response);
      response.setHeader("content-type", "text/plain");
      if (delayed === "body") response.write("Old ");
      begun.resolve();
      await released.promise;
      response.end("tide");
    };
    const url = "https://bay.example/tides";
    return withSites({ "bay.example/tides": handler }, async (requests) => {
      const fetchIt = newTool();
      const first = fetchIt({ url });
      await begun.promise;
      await fetchIt({ url, refresh: true });
      released.resolve();
      await first;
      assert.deepEqual([(await fetchIt({ url })).body, requests.length], ["New tide", 2]);
    });
  });
}

test("a retry does not join the download that it gave up on, though another still waits", () =>
  afterHangingRequest(async ({ url, fetchIt, giveUp }) => {
    const [controller, asked] = [new AbortController(), signalled()];
    const context = { abort: controller.signal, ask: async () => asked.resolve() };
    const joined = fetchIt({ url }, context).catch(() => {});
    await asked.promise;
    await sleep(100);
    await giveUp();
    assert.match((await fetchIt({ url })).body, /^Answer [23]$/);
    controller.abort();
    await joined;
  }));

test("a reader that lags megabytes behind another still gets the whole body", () => {
  const text = Array.from({ length: 500_000 }, (_, n) => n).join(" ");
  return withServer(reply(text, "text/plain"), async (url, requests) => {
    const connection = { kind: "direct", addresses: [], bypasses_proxy: false };
    const request = { kind: "request", method: "GET", url, headers: [], body: null, connection };
    const downloads = new Downloads();
    const [ahead, behind] = [downloads.open(request), downloads.open(request)];
    await ahead.head;
    await ahead.read(2 << 20, 2 << 20);
    ahead.close();
    const chunks = await behind.read(4 << 20, 4 << 20);
    behind.close();
    assert.ok(Buffer.concat(chunks).toString() === text);
    assert.equal(requests.length, 1);
  });
});
