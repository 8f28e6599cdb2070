import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { WEBFETCH_DESCRIPTION } from "../../pkg/index.js";
import { opencodeBinary } from "../../scripts/opencode.mjs";
import { root } from "../../scripts/run.mjs";
import { scriptedModel } from "../support/model.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import { ARTICLE, ARTICLE_MARKDOWN, reply, withServer } from "../support/server.mjs";

const OFFLINE =
  "MODELS_FETCH AUTOUPDATE DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE EXTERNAL_SKILLS FREE_MODELS";
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

function writeConfig(home, modelOrigin, permission) {
  const folder = join(home, ".config/opencode");
  // With these two, OpenCode skips the install of its plugin types on first run.
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  writeFileSync(join(folder, "package-lock.json"), JSON.stringify(lock));
  cpSync(join(root, "pkg"), join(home, "plugin"), { recursive: true });
  const mock = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${modelOrigin}/v1`, apiKey: "none" },
    models: { main: { modalities: { input: ["text", "image"], output: ["text"] } } },
  };
  const config = {
    provider: { mock },
    enabled_providers: ["mock"],
    small_model: "mock/main",
    plugin: [join(home, "plugin")],
    permission,
    share: "disabled",
    ...Object.fromEntries(
      ["autoupdate", "snapshot", "lsp", "formatter"].map((key) => [key, false]),
    ),
  };
  writeFileSync(join(folder, "opencode.json"), JSON.stringify(config));
}

/** Runs one OpenCode session, and returns what its model was sent. */
async function session(calls, permission) {
  const seen = {};
  await withServer(scriptedModel(WEBFETCH_DESCRIPTION, calls, seen), (modelOrigin) =>
    withFolder(async (home) => {
      writeConfig(home, modelOrigin, permission);
      const switches = OFFLINE.split(" ").map((name) => [`OPENCODE_DISABLE_${name}`, "1"]);
      const env = { PATH: process.env.PATH, HOME: home, ...Object.fromEntries(switches) };
      const args = "run --format json --title t --agent build -m mock/main go".split(" ");
      const { status, stdout, stderr } = await runProgram(opencodeBinary(), args, {
        cwd: home,
        env,
      });
      assert.equal(status, 0, stdout + stderr);
    }),
  );
  return seen;
}

test("our tool answers inside OpenCode 1.x, under its permission rules", () => {
  const routes = {
    "/page": reply(ARTICLE),
    "/dot.png": reply(PNG, "image/png"),
    "/detour": reply("", "text/html", { location: "/denied" }, 302),
  };
  return withServer(routes, async (origin, requests) => {
    const calls = Object.keys(routes).map((path) => ({ url: origin + path, timeout: "20" }));
    const permission = { "webfetch*": { "*": "allow", [`${origin}/denied`]: "deny" } };
    const { offered, results, messages } = await session(
      [...calls, { url: origin, format: "pdf" }],
      permission,
    );
    assert.deepEqual(offered.parameters.required, ["url"]);
    assert.ok(
      results[0].startsWith("---\nrequested_url:") && results[0].endsWith(ARTICLE_MARKDOWN),
    );
    assert.ok(JSON.stringify(messages).includes(`data:image/png;base64,${PNG.toString("base64")}`));
    assert.match(results[2], /rule/);
    assert.match(results[3], /Invalid argument `format`/);
    assert.deepEqual(
      requests.map(({ url }) => url),
      Object.keys(routes),
    );
  });
});
