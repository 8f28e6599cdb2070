import assert from "node:assert/strict";

/** Asserts that `text` has these parts, in this order. */
export function assertInOrder(text, ...parts) {
  let from = 0;
  for (const part of parts) {
    const at = text.indexOf(part, from);
    assert.ok(at >= 0, `${JSON.stringify(part)} is missing or out of order in:\n${text}`);
    from = at + part.length;
  }
}
