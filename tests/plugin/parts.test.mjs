import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { json, reply, withServer } from "../support/server.mjs";
import { BUILT, newTool } from "../support/tool.mjs";

test("one field of a reply of megabytes is one call away", () => {
  const rows = Array.from({ length: 30_000 }, (_, id) => ({ id, about: `bay${id} `.repeat(9) }));
  return withServer(json({ total: rows.length, rows }), async (url) => {
    const webfetch = newTool({ webfetch: { metadata: "brief" } });
    const read = async (args) => (await webfetch({ url, ...args })).output;
    assert.ok((await read({ url: `${url}#/rows/29000` })).endsWith(JSON.stringify(rows[29_000])));
    assert.match(await read({ section: "/rows/1/name" }), /Its keys: "id", "about"/);
    assert.match(await read({ outline: true }), /- \/rows: 30000 items, 3\.\d MB \(page 1\)/);
    const found = await read({ query: "bay29000" });
    assert.match(found, /\[webfetch: \/rows\/2\d{4}/);
    assert.ok(found.includes(JSON.stringify(rows[29_000])));
    assert.doesNotMatch(found, /requested_url|word_count/);
  });
});

test("a function and an option are found by name", () => {
  const routes = {
    "/a.py": reply("def ebb():\n    pass\n\ndef flow():\n    pass\n", "text/plain"),
    "/help": reply("Usage: tide\n\n  -a, --all  every bay\n  -A         no bay\n", "text/plain"),
  };
  return withServer(routes, async (origin) => {
    const webfetch = newTool();
    const read = async (path, section) => (await webfetch({ url: origin + path, section })).body;
    assert.match(await read("/a.py", "ebb"), /\]\n\ndef ebb\(\):\n {4}pass\n$/);
    assert.match(await read("/help", "-A"), /\]\n\n {2}-A +no bay\n$/);
  });
});

test("the command prints an outline, and takes an option as a section", () =>
  withServer(
    reply("# Tide\n\n## Flags\n\n- `--all`: every bay\n", "text/markdown"),
    async (url) => {
      const run = async (...flags) =>
        (await promisify(execFile)("node", [join(BUILT, "cli.js"), ...flags, url])).stdout;
      assert.match(
        await run("--outline"),
        /- Tide \(#tide, page 1\)\n {2}- Flags \(#flags, page 1\)/,
      );
      assert.match(await run("--section=--all"), /The option "--all"/);
      assert.match(await run("--section", "--all"), /The option "--all"/);
    },
  ));
