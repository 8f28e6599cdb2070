import assert from "node:assert/strict";
import { test } from "node:test";
import { MemoryAccount } from "../../build/pkg/runtime/budget.js";
import { ARTICLE, reply, withServer, withSites } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const MIB = 1 << 20;
const LARGE = reply("The sea leaves the bay twice a day.\n".repeat(170_000), "text/plain");

/** Runs `use` while a call holds this much, and has the one turn to go past the budget. */
async function whileHeld(bytes, use) {
  const account = new MemoryAccount();
  account.add(bytes);
  assert.ok(account.hasRoom());
  try {
    await use(account);
  } finally {
    account.close();
  }
}

test("past the budget, calls take turns in the order that they came", () =>
  whileHeld(100 * MIB, async (holder) => {
    const [accounts, order] = [[0, 1, 2].map(() => new MemoryAccount()), []];
    const { signal } = new AbortController();
    const turns = accounts.map((account, place) =>
      account.reserve(100 * MIB, signal).then(() => order.push(place)),
    );
    for (const [place, ending] of [holder, ...accounts].entries()) {
      assert.deepEqual(order, [0, 1, 2].slice(0, place));
      ending.close();
      await turns[place];
    }
  }));

test("a large call waits for memory and says so, while an ordinary page is read", () =>
  withServer({ "/": reply(ARTICLE), "/large": LARGE }, (url) =>
    whileHeld(30 * MIB, async () => {
      assert.equal((await webfetch({ url })).front.title, "Tides");
      await assert.rejects(
        webfetch({ url: `${url}/large`, timeout: 3 }),
        /timed out after 3 s while waiting for memory that other calls are using/,
      );
    }),
  ));

test("calls that together pass the budget all end whole, and give it all back", () =>
  withServer(LARGE, async (url) => {
    const fetchIt = newTool();
    const calls = [1, 2, 3, 4, 5, 6].map((n) => fetchIt({ url: `${url}/${n}`, timeout: 120 }));
    const counts = (await Promise.all(calls)).map(({ front }) => front.word_count);
    assert.deepEqual(counts, Array(6).fill(8 * 170_000));
    // Had anything stayed counted, only one of these two would have room.
    const accounts = [new MemoryAccount(), new MemoryAccount()];
    for (const account of accounts) account.add(8 * MIB - 1);
    assert.ok(accounts.every((account) => account.hasRoom()));
    for (const account of accounts) account.close();
  }));

test("a cache gives up its older entries while some call waits for memory, and not before", () =>
  withSites(
    { "bay.example/old": LARGE, "bay.example/mid": LARGE, "bay.example/new": LARGE },
    async () => {
      const fetchIt = newTool();
      const isCached = async (name) =>
        (await fetchIt({ url: `https://bay.example/${name}`, timeout: 120 })).front.cache_hit;
      for (const name of ["old", "mid", "new"]) await isCached(name);
      for (const name of ["old", "mid", "new"]) assert.ok(await isCached(name), name);
      await whileHeld(30 * MIB, async () => {
        const controller = new AbortController();
        const waiting = new MemoryAccount().reserve(30 * MIB, controller.signal).catch(() => {});
        assert.ok(await isCached("new"));
        controller.abort();
        await waiting;
      });
      assert.ok(!(await isCached("old")));
    },
  ));

test("of caches that are too large together, those used longest ago are emptied", () =>
  withSites({ "bay.example/tides": LARGE }, async () => {
    // Each tool holds 6 MiB as downloaded and as much converted.
    const tools = Array.from({ length: 6 }, () => newTool());
    const isCached = async (fetchIt) =>
      (await fetchIt({ url: "https://bay.example/tides", timeout: 120 })).front.cache_hit;
    for (const fetchIt of tools) assert.ok(!(await isCached(fetchIt)));
    assert.ok(await isCached(tools[1]));
    assert.ok(!(await isCached(tools[0])));
  }));
