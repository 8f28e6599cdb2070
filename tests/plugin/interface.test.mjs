import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import * as plugin from "../../build/pkg/index.js";
import { runProgram } from "../support/process.mjs";
import { ARTICLE, ARTICLE_MARKDOWN, reply, withServer } from "../support/server.mjs";
import { BUILT } from "../support/tool.mjs";

const smartfetch = (...args) => runProgram(process.execPath, [join(BUILT, "cli.js"), ...args]);

test("the package exports its interface and nothing else", () => {
  assert.deepEqual(Object.keys(plugin).sort(), [
    "WEBFETCH_DESCRIPTION",
    "createWebfetchTool",
    "createWebsearchTool",
    "default",
  ]);
  assert.equal(plugin.default.id, "opencode-smartfetch");
});

test("only the URL is required, and another plugin's schema is left alone", async () => {
  const hooks = await plugin.default.server({});
  const [ours, theirs] = [
    { description: hooks.tool.webfetch.description },
    { description: "Other" },
  ];
  for (const output of [ours, theirs])
    await hooks["tool.definition"]({ toolID: "webfetch" }, output);
  assert.deepEqual([ours.jsonSchema.required, theirs.jsonSchema], [["url"], undefined]);
});

test("--help shows a flag for each argument", async () => {
  const { status, stdout } = await smartfetch("--help");
  assert.equal(status, 0);
  for (const name of Object.keys(plugin.createWebfetchTool().args)) {
    assert.ok(stdout.includes(`--${name.replaceAll("_", "-")}`), name);
  }
});

test("the command prints the page and nothing else, and exits", () =>
  withServer(reply(ARTICLE), async (url) => {
    const printed = await smartfetch("--no-include-metadata", url, "--timeout", "20");
    assert.deepEqual(printed, { status: 0, stdout: `${ARTICLE_MARKDOWN}\n`, stderr: "" });
    assert.match((await smartfetch(url, "--extract-main=false")).stdout, /\[Home\]/);
  }));

test("the command's errors go to stderr with a failing status", () =>
  withServer({}, async (url) => {
    const cases = [
      [[url], /status code: 404/],
      [[url, "--format=pdf"], /`format`/],
      [["--what"], /Unknown flag/],
      [[], /Usage/],
    ];
    for (const [args, message] of cases) {
      const { status, stdout, stderr } = await smartfetch(...args);
      assert.deepEqual([status, stdout], [1, ""]);
      assert.match(stderr, message);
    }
  }));

test("many calls on one signal write nothing to the host's terminal", () =>
  withServer(reply(ARTICLE), async (url) => {
    const script = `const { createWebfetchTool } = await import(${JSON.stringify(join(BUILT, "index.js"))});
      const [tool, context] = [createWebfetchTool(), { ask() {}, abort: new AbortController().signal }];
      await Promise.all(Array.from({ length: 20 }, () => tool.execute({ url: "${url}" }, context)));`;
    const printed = await runProgram(process.execPath, ["--input-type=module", "-e", script]);
    assert.deepEqual(printed, { status: 0, stdout: "", stderr: "" });
  }));
