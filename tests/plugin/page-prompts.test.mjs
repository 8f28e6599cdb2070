// The URLs of a rendered page pass each host's rules, with one prompt for an origin.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PromptFilter, promptingOnce } from "../../build/pkg/hosts/opencode/page-prompts.js";

const RULES = [
  ["*", "ask"],
  ["https://a.example/admin/*", "deny"],
  ["https://open.example/*", "allow"],
  ["https://open.example/private?", "ask"],
].map(([pattern, action]) => ({ permission: "webfetch*", pattern, action }));

/** Each URL, what the rules say of it, and what is to become of it. */
const REQUESTS = [
  ["https://a.example/app.js", "ask", "passed"],
  ["https://a.example/admin/keys", "deny", "denied"],
  ["https://b.example/1", "ask", "prompted"],
  ["https://b.example/2", "ask", "passed"],
  ["https://open.example/1", "allow", "passed"],
  ["https://open.example/private1", "ask", "prompted"],
  ["https://open.example/private2", "ask", "passed"],
];

/** Asks for a page and then for its requests, of a host whose user allows each prompt once. */
async function outcomes(wrap, evaluate = () => {}) {
  let outcome;
  const ask = wrap(async ({ url }) => {
    const effect = REQUESTS.find(([known]) => known === url)?.[1] ?? "ask";
    if (effect === "deny") throw new Error("Denied");
    const event = { sessionID: "s", action: "webfetch", source: { id: "c" }, effect };
    evaluate(event);
    if (event.effect === "ask") outcome = "prompted";
  });
  await ask({ tool: "webfetch", urls: ["https://a.example/"] });
  const all = [];
  for (const [url] of REQUESTS) {
    outcome = "passed";
    await ask({ tool: "page_request", url }).catch(() => (outcome = "denied"));
    all.push(outcome);
  }
  return all;
}

const WANTED = REQUESTS.map(([, , outcome]) => outcome);
const CALL = { agent: "build", sessionID: "s", id: "c" };

test("on 1.x the agent's and the session's rules tell which prompt would be a repeat", async () => {
  const client = {
    app: { agents: async () => ({ data: [{ name: "build", permission: RULES.slice(0, 1) }] }) },
    session: { get: async () => ({ data: { permission: RULES.slice(1) } }) },
  };
  assert.deepEqual(await outcomes((ask) => promptingOnce(ask, client, CALL)), WANTED);
});

test("on 1.x the host is asked for every URL if its rules cannot be read", async () => {
  const client = { app: { agents: () => Promise.reject(new Error("No")) } };
  assert.deepEqual(
    await outcomes((ask) => promptingOnce(ask, client, CALL)),
    REQUESTS.map(([, effect]) => ({ ask: "prompted", deny: "denied", allow: "passed" })[effect]),
  );
});

test("on 2.x the hook spares only a repeated prompt, and only in its own call", async () => {
  const filter = new PromptFilter();
  assert.deepEqual(
    await outcomes((ask) => filter.promptingOnce(ask, CALL), filter.evaluate),
    WANTED,
  );
  const later = { sessionID: "s", action: "webfetch", source: { id: "c" }, effect: "ask" };
  filter.evaluate(later);
  assert.equal(later.effect, "ask");
});
