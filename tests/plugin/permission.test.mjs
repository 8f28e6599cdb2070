import assert from "node:assert/strict";
import { test } from "node:test";
import { ARTICLE, reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const ROUTES = {
  "/old?q=*": reply("", "text/html", { location: "/new" }, 301),
  "/new": reply(ARTICLE),
};

test("each URL is asked for before it is requested", () =>
  withServer(ROUTES, async (origin, requests) => {
    const asks = [];
    const ask = async ({ permission, patterns, always }) =>
      asks.push([requests.length, permission, patterns, always]);
    await webfetch({ url: `${origin}/old?q=*` }, { ask });
    assert.deepEqual(asks, [
      [0, "webfetch", [`${origin}/old?q=*`], [`${origin}/*`]],
      [1, "webfetch", [`${origin}/new`], [`${origin}/*`]],
    ]);
  }));

test("a refusal is passed on as it is, and stops the request", async () => {
  for (const [refused, expectedRequests] of [
    ["/old", 0],
    ["/new", 1],
  ]) {
    await withServer(ROUTES, async (origin, requests) => {
      const refusal = new Error("The user rejected it");
      const ask = async ({ patterns }) => {
        if (patterns[0].includes(refused)) throw refusal;
      };
      const call = webfetch({ url: `${origin}/old?q=*` }, { ask });
      await assert.rejects(call, (error) => error === refusal);
      assert.equal(requests.length, expectedRequests);
    });
  }
});

test("a redirect to another origin is reported and not followed", () =>
  withServer(reply(ARTICLE), (other, otherRequests) =>
    withServer(reply("", "text/html", { location: `${other}/` }, 302), async (url) => {
      const { front } = await webfetch({ url });
      assert.deepEqual([front.redirect_url, otherRequests.length], [`${other}/`, 0]);
    }),
  ));
