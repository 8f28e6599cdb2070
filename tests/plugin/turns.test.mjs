import assert from "node:assert/strict";
import { test } from "node:test";
import { inTurn } from "../../build/pkg/runtime/yield.js";

/** Counts how many of six calls work in each turn of the event loop, by a clock that only they move. */
async function callsByTurn(work) {
  const { now } = performance;
  let [clockMs, turn] = [now.call(performance), 0];
  const nextTurn = () => setImmediate(() => ([turn, ticker] = [turn + 1, nextTurn()]));
  let ticker = nextTurn();
  const counts = new Map();
  performance.now = () => clockMs;
  try {
    const call = (take) =>
      inTurn(() => {
        counts.set(turn, (counts.get(turn) ?? 0) + 1);
        return take((ms) => (clockMs += ms));
      });
    await new Promise(setImmediate);
    // The first call uses up its turn, so that the six have to wait.
    await Promise.all([(spend) => spend(50), ...Array(6).fill(work)].map(call));
  } finally {
    clearImmediate(ticker);
    performance.now = now;
  }
  return [...counts.values()].slice(1);
}

test("calls that waited for a turn share it only while it has time left", async () => {
  assert.deepEqual(await callsByTurn((spend) => spend(1)), [6]);
  assert.deepEqual(await callsByTurn((spend) => spend(10)), [2, 2, 2]);
});

test("work that a call leaves to a promise counts toward the turn", async () => {
  const later = (spend) => Promise.resolve(10).then(spend);
  assert.deepEqual(await callsByTurn(later), [2, 2, 2]);
});
