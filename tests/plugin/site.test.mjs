import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { runProgram } from "../support/process.mjs";
import { withServer } from "../support/server.mjs";
import { SITE, SITE_ANSWER } from "../support/site.mjs";
import { BUILT, webfetch } from "../support/tool.mjs";

test("a site is searched from its front page, and each request was asked for", () =>
  withServer(SITE, async (origin, requests) => {
    const asked = [];
    const { front, body } = await webfetch(
      {
        url: `${origin}/v2/`,
        scope: "site",
        query: "mist",
        query_variants: ["warning", "foghorn"],
      },
      { ask: async ({ patterns }) => void asked.push(...patterns) },
    );
    assert.deepEqual([front.pages_read, front.pages_failed], [3, 1]);
    const page = `${origin}/v2/signals.html`;
    assertInOrder(body, "/v2/gone.html (status 404)", `${page}#fog`, SITE_ANSWER);
    for (const { url } of requests) assert.ok(asked.includes(origin + url), url);
  }));

test("the command takes a scope, and a flag for each variant", () =>
  withServer(SITE, async (origin) => {
    const run = (...variants) =>
      runProgram(process.execPath, [
        join(BUILT, "cli.js"),
        ...`${origin}/v2/ --scope site --query mist`.split(" "),
        ...variants.flatMap((variant) => ["--query-variants", variant]),
      ]);
    assertInOrder((await run("a warning in poor sight", "foghorn")).stdout, SITE_ANSWER);
    assert.match((await run("a", "b", "c", "d")).stderr, /at most 3/);
  }));
