import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { signalled, withServer } from "../support/server.mjs";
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
