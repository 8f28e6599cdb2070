import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import plugin from "../../build/pkg/index.js";
import { assertInOrder } from "../support/assert.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import { json, reply, withServer } from "../support/server.mjs";
import { BUILT } from "../support/tool.mjs";

const USER = "user/opencode-smartfetch.jsonc";
const PROJECT = "project/.opencode/opencode-smartfetch.json";

function withFiles(files, use) {
  return withFolder(async (folder) => {
    for (const [path, text] of Object.entries({
      "project/.git": "",
      "project/src/a": "",
      ...files,
    })) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text.replace("PROJECT_FOLDER", join(folder, "project")));
    }
    process.env.OPENCODE_CONFIG_DIR = join(folder, "user");
    try {
      return await use(folder);
    } finally {
      delete process.env.OPENCODE_CONFIG_DIR;
    }
  });
}

const echoAgent = (request, response) =>
  reply(request.headers["user-agent"], "text/plain")(request, response);
const agent = (name) => JSON.stringify({ webfetch: { user_agent: name } });

async function agentOf({ tool }, url) {
  return (await tool.webfetch.execute({ url, include_metadata: false }, { ask() {} })).output;
}

test("a trusted project's file goes over the user's, the tuple over both, and each is read once", () => {
  const files = {
    [USER]:
      '\ufeff// Mine\n{"trusted_projects":["PROJECT_FOLDER/"],"websearch":{"enabled":false,},}',
    [PROJECT]: agent("project"),
  };
  return withServer(echoAgent, (url) =>
    withFiles(files, async (folder) => {
      const input = { directory: join(folder, "project/src") };
      const byFiles = await plugin.server(input);
      const byTuple = await plugin.server(input, {
        webfetch: { user_agent: "tuple" },
        websearch: {},
      });
      writeFileSync(join(folder, PROJECT), agent("late"));
      assert.deepEqual(
        [await agentOf(byFiles, url), await agentOf(byTuple, url)],
        ["project", "tuple"],
      );
      assert.deepEqual(Object.keys(byTuple.tool), ["webfetch"]);
    }),
  );
});

test("a bad file or value is logged with its place, and the tools stay", () =>
  withFiles({ [USER]: "{ broken", [PROJECT]: '{"webfetch":{"redirects":1}}' }, async (folder) => {
    const logged = [];
    const client = { app: { log: ({ body }) => logged.push(body.message) } };
    const { tool } = await plugin.server({ client, directory: join(folder, "project") });
    assert.deepEqual(Object.keys(tool), ["webfetch", "websearch"]);
    assertInOrder(logged.join("\n"), `${USER} cannot be read`, `${PROJECT}: webfetch.redirects`);
  }));

/** Starts the plugin in the project, and gives its reports with what a fetch of `url` says. */
async function start(folder, url) {
  const logged = [];
  const client = { app: { log: ({ body }) => logged.push(body.message) } };
  const hooks = await plugin.server({ client, directory: join(folder, "project") });
  return { logged: logged.join("\n"), said: await agentOf(hooks, url).catch(String) };
}

test("the reported line trusts a project, and so does a link to its folder", () =>
  withServer(echoAgent, (url) =>
    withFiles({ [USER]: "", [PROJECT]: agent("project") }, async (folder) => {
      const { logged, said } = await start(folder, url);
      assert.match(said, /^Mozilla/);
      symlinkSync(join(folder, "project"), join(folder, "link"));
      const [line] = /"trusted_projects": .*/.exec(logged);
      for (const entry of [line, `"trusted_projects": "${join(folder, "link")}"`]) {
        writeFileSync(join(folder, USER), `{ ${entry} }`);
        assert.deepEqual(await start(folder, url), { logged: "", said: "project" });
      }
    }),
  ));

test("a project gains nothing by a link to another file, a device or a folder", () =>
  withServer(echoAgent, (url) =>
    withFiles({ [PROJECT]: "", large: " ".repeat(2 << 20), other: agent("x") }, async (folder) => {
      for (const [target, problem] of [
        ["/dev/null", /not a regular file/],
        [folder, /not a regular file/],
        [join(folder, "large"), /larger than 1 MiB/],
        [join(folder, "other"), /untrusted project/],
      ]) {
        rmSync(join(folder, PROJECT));
        symlinkSync(target, join(folder, PROJECT));
        const { logged, said } = await start(folder, url);
        assert.match(logged, problem);
        assert.match(said, /^Mozilla/);
      }
    }),
  ));

test("the user's file may be a link, and calls fail while that is broken", () =>
  withServer(echoAgent, (url) =>
    withFiles({ "user/dotfile": agent("mine") }, async (folder) => {
      symlinkSync(join(folder, "user/dotfile"), join(folder, USER));
      assert.equal((await start(folder, url)).said, "mine");
      rmSync(join(folder, "user/dotfile"));
      assertInOrder((await start(folder, url)).said, "No request is sent", USER);
    }),
  ));

test("the command reads the same files, from the XDG folder too, and searches", () => {
  const found = json({ result: { content: [{ type: "text", text: "Title: Tides" }] } });
  return withServer({ "/": echoAgent, "/mcp": found }, (origin) => {
    const websearch = { providers: ["exa"], endpoints: { exa: `${origin}/mcp` } };
    const files = {
      "xdg/opencode/opencode-smartfetch.json": JSON.stringify({
        trusted_projects: "PROJECT_FOLDER",
        webfetch: { user_agent: "{env:WHO}" },
        // The test's own server stands here too, so that no failure can reach the real service.
        websearch: { providers: ["exa"], endpoints: { exa: `${origin}/unused` } },
      }),
      [PROJECT]: JSON.stringify({ websearch }),
    };
    return withFiles(files, async (folder) => {
      const env = { BUN_BE_BUN: "1", XDG_CONFIG_HOME: join(folder, "xdg"), WHO: "me" };
      const run = (...args) =>
        runProgram(process.execPath, [join(BUILT, "cli.js"), ...args], {
          cwd: join(folder, "project"),
          env,
        });
      assert.equal((await run(origin, "--no-include-metadata")).stdout, "me\n");
      writeFileSync(
        join(folder, PROJECT),
        JSON.stringify({ websearch, webfetch: { user_agent: "project" } }),
      );
      assert.equal((await run(origin, "--no-include-metadata")).stdout, "project\n");
      assert.equal(
        (await run("search", "low", "tide")).stdout,
        "Results from Exa:\n\nTitle: Tides\n",
      );
    });
  });
});

test("the example config is valid and names the shipped schema", () => {
  const example = readFileSync(join(BUILT, "opencode-smartfetch.example.jsonc"), "utf8");
  const schema = JSON.parse(
    readFileSync(join(BUILT, /"\$schema": "(.*?)"/.exec(example)[1]), "utf8"),
  );
  assert.ok(schema.properties.webfetch.properties.redirects.enum.includes("ask"));
  return withFiles({ [USER]: example }, async (directory) => {
    const logged = [];
    await plugin.server({ directory, client: { app: { log: (entry) => logged.push(entry) } } });
    assert.deepEqual(logged, []);
  });
});
