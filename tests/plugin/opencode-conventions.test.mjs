import assert from "node:assert/strict";
import { test } from "node:test";
import {
  isPersonalRefusal,
  permissionRequest,
  usualCaller,
} from "../../build/pkg/hosts/opencode/conventions.js";

test('"always" offers each origin, and never a URL with its wildcards', () => {
  const urls = ["https://a.example/?q=*", "http://a.example/?q=*", "http://a.example/b"];
  const { patterns, always } = permissionRequest({ tool: "webfetch", urls });
  assert.deepEqual([patterns, always], [urls, ["https://a.example/*", "http://a.example/*"]]);
});

test("the user's refusal is told from a rule's", () => {
  const refusals = [
    { name: "PermissionDeniedError" },
    { name: "PermissionRejectedError" },
    { _tag: "PermissionCorrectedError" },
    { _tag: "Wrapper", error: { _tag: "Permission.DeclinedError" } },
    undefined,
  ];
  assert.deepEqual(refusals.map(isPersonalRefusal), [false, true, true, true, false]);
});

test("OpenCode's variables choose the search provider", () => {
  for (const [name, value, providers] of [
    ["OPENCODE_WEBSEARCH_PROVIDER", "parallel", ["parallel"]],
    ["OPENCODE_WEBSEARCH_PROVIDER", "bing", []],
    ["OPENCODE_ENABLE_PARALLEL", "TRUE", ["parallel", "exa"]],
    ["OPENCODE_EXPERIMENTAL_PARALLEL", "0", []],
  ]) {
    process.env[name] = value;
    const chosen = usualCaller().search_providers;
    delete process.env[name];
    assert.deepEqual(chosen, providers);
  }
});
