import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { opencodeBinary } from "../../scripts/opencode.mjs";
import { scriptedModel } from "./model.mjs";
import { PACKAGE } from "./package.mjs";
import { runProgram, withFolder } from "./process.mjs";
import { withServer } from "./server.mjs";

const OFFLINE =
  "MODELS_FETCH AUTOUPDATE DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE EXTERNAL_SKILLS FREE_MODELS";

const { createWebfetchTool, createWebsearchTool } = await import(join(PACKAGE, "index.js"));

export const DESCRIPTIONS = {
  webfetch: createWebfetchTool().description,
  websearch: createWebsearchTool().description,
};

function setUp(home, modelOrigin, { options = {}, config, files, earlierPlugins = [] }) {
  const folder = join(home, ".config/opencode");
  // With these two, OpenCode skips the install of its plugin types on first run.
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  writeFileSync(join(folder, "package-lock.json"), JSON.stringify(lock));
  cpSync(PACKAGE, join(home, "plugin"), { recursive: true });
  for (const [name, text] of Object.entries(files ?? {})) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  const main = { modalities: { input: ["text", "image"], output: ["text"] } };
  const mock = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${modelOrigin}/v1`, apiKey: "none" },
    models: { main, small: {}, broken: {}, hanging: {} },
  };
  const whole = {
    provider: { mock },
    enabled_providers: ["mock"],
    small_model: "mock/small",
    plugin: [...earlierPlugins.map((name) => join(home, name)), [join(home, "plugin"), options]],
    share: "disabled",
    ...Object.fromEntries(
      ["autoupdate", "snapshot", "lsp", "formatter"].map((key) => [key, false]),
    ),
    ...config,
  };
  writeFileSync(join(folder, "opencode.json"), JSON.stringify(whole));
}

/**
 * Runs one session of the real OpenCode with the committed package. Returns the main model's last
 * request, the requests to other models, and the titles of the sessions that are left.
 */
export function session(major, script, settings = {}) {
  const requests = [];
  return withServer(
    scriptedModel(DESCRIPTIONS, script, requests, settings.toolPrefix),
    (modelOrigin) =>
      withFolder(async (home) => {
        setUp(home, modelOrigin, settings);
        const switches = OFFLINE.split(" ").map((name) => [`OPENCODE_DISABLE_${name}`, "1"]);
        const env = {
          PATH: process.env.PATH,
          HOME: home,
          OPENCODE_ENABLE_EXA: "1",
          ...Object.fromEntries(switches),
        };
        const opencode = async (...args) => {
          const { status, stdout, stderr } = await runProgram(opencodeBinary(major), args, {
            cwd: home,
            env,
          });
          assert.equal(status, settings.exitStatus ?? 0, stdout + stderr);
          return stdout;
        };
        const mode = major === 1 ? "--agent=build" : "--standalone";
        await opencode("run", "--format=json", "--title=main", mode, "--model=mock/main", "go");
        const listing =
          major === 1 ? ["db", "select title from session"] : ["session", "list", mode];
        const sessions =
          settings.listsSessions && JSON.parse(await opencode(...listing, "--format=json"));
        return {
          ...requests.findLast(({ model }) => model === "main"),
          secondary: requests.filter(({ model }) => model !== "main"),
          titles: sessions?.map(({ title }) => title),
        };
      }),
  );
}
