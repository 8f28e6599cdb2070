import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { inTurn } from "../support/model.mjs";
import { session } from "../support/opencode.mjs";
import { PACKAGE } from "../support/package.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import {
  ARTICLE,
  ARTICLE_MARKDOWN,
  json,
  reply,
  signalled,
  withServer,
} from "../support/server.mjs";

const COMMAND = [join(PACKAGE, "cli.js"), "mcp"];
const ERAS = { initialize: "legacy", "server/discover": { pin: "2026-07-28" } };

const BRIEF_ARTICLE = `---\ntitle: "Tides"\nquality_signals: ["very_short_content"]\n---\n\n${ARTICLE_MARKDOWN}`;
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const LONG = Array.from(
  { length: 300 },
  (_, n) => `## Part ${n}\n\n${n === 200 ? "The foghorn sounds." : "Nothing moves. ".repeat(30)}`,
).join("\n\n");
const ROUTES = {
  "/": reply(ARTICLE),
  "/long": reply(LONG, "text/markdown"),
  "/large": reply("A line of the large file.\n".repeat(130_000), "text/plain"),
  "/dot.png": reply(Buffer.from(PNG, "base64"), "image/png"),
  "/mcp": json({ result: { content: [{ type: "text", text: "Title: Tide tables" }] } }),
};

/** The server runs in a project whose own config would turn `webfetch` off. */
function withClient(mode, { options = {}, flags = [] }, use) {
  return withFolder(async (folder) => {
    const write = (path, value) => {
      mkdirSync(join(folder, path), { recursive: true });
      writeFileSync(join(folder, path, "opencode-smartfetch.json"), JSON.stringify(value));
    };
    write(".config/opencode", options);
    write("project/.opencode", { webfetch: { enabled: false } });
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    const [args, cwd] = [[...COMMAND, ...flags], join(folder, "project")];
    const env = { HOME: folder };
    await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
    const fetchIt = (given, more) => client.callTool({ name: "webfetch", arguments: given }, more);
    try {
      await use({
        client,
        fetchIt,
        textOf: async (given) => (await fetchIt(given)).content[0].text,
      });
    } finally {
      await client.close();
    }
  });
}

for (const [opening, mode] of Object.entries(ERAS)) {
  describe(`a client that opens with ${opening}`, () => {
    test("is offered both tools, and gets text, images and errors", () =>
      withServer(ROUTES, (url) => {
        const options = { websearch: { providers: "exa", endpoints: { exa: `${url}/mcp` } } };
        return withClient(mode, { options }, async ({ client, fetchIt, textOf }) => {
          const { tools } = await client.listTools();
          assert.deepEqual(
            tools.map(({ name }) => name),
            ["webfetch", "websearch"],
          );
          assert.doesNotMatch(JSON.stringify(tools), /prompt/);
          assert.match(client.getInstructions(), /Markdown/);

          const { content, structuredContent, isError } = await fetchIt({ url });
          const text = BRIEF_ARTICLE;
          assert.deepEqual(
            [content, structuredContent, isError],
            [[{ type: "text", text }], undefined, undefined],
          );
          const image = (await fetchIt({ url: `${url}/dot.png` })).content[1];
          assert.deepEqual(image, { type: "image", mimeType: "image/png", data: PNG });
          const failed = await fetchIt({ url: `${url}/none` });
          assert.ok(failed.isError && failed.content[0].text.includes("status code: 404"));
          assert.match(await textOf({ url, timeout: -1 }), /Invalid argument `timeout`/);
          await assert.rejects(client.callTool({ name: "other" }), /Unknown tool/);

          const asked = await textOf({ url: `${url}/long`, prompt: "foghorn" });
          assert.ok(asked.includes("The foghorn sounds.") && !asked.includes("Nothing moves"));
          const { length } = await textOf({ url: `${url}/long` });
          assert.ok(length > 30_000 && length <= 38_000, `${length}`);

          const found = await client.callTool({ name: "websearch", arguments: { query: "tides" } });
          assert.equal(found.content[0].text, "Results from Exa:\n\nTitle: Tide tables");
        });
      }));

    test("hears of progress, and can cancel", () => {
      const [controller, closed] = [new AbortController(), signalled()];
      const hang = (request) => {
        request.socket.on("close", closed.resolve);
        controller.abort();
      };
      return withServer({ ...ROUTES, "/hang": hang }, (url) =>
        withClient(mode, {}, async ({ fetchIt, textOf }) => {
          const heard = [];
          await fetchIt({ url: `${url}/large` }, { onprogress: (it) => heard.push(it) });
          assert.ok(heard.some(({ message }) => message === "Downloaded 2 MiB"));
          assert.ok(heard.every(({ progress }, index) => progress === index + 1));
          await assert.rejects(fetchIt({ url: `${url}/hang` }, { signal: controller.signal }));
          await closed.promise;
          assert.ok((await textOf({ url })).endsWith(ARTICLE_MARKDOWN));
        }),
      );
    });
  });
}

test("a flag sets the size of a page, and the user's file what may be read", () =>
  withServer(ROUTES, (url, requests) => {
    const options = {
      webfetch: { deny_urls: "*/dot.png", metadata: "full" },
      websearch: { enabled: false },
    };
    const flags = ["--max-output-bytes", "11000"];
    return withClient("auto", { options, flags }, async ({ client, textOf }) => {
      assert.equal((await client.listTools()).tools.length, 1);
      const page = await textOf({ url: `${url}/long` });
      assert.ok(page.length <= 11_000 && page.includes("status_code: 200"));
      assert.match(await textOf({ url: `${url}/dot.png` }), /Refused to fetch/);
      assert.equal(requests.length, 1);
    });
  }));

test("a bad flag stops the server with its reason", async () => {
  const { status, stdout, stderr } = await runProgram(process.execPath, [
    ...COMMAND,
    "--max-output-bytes=5",
  ]);
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /at least 1000/);
});

test("a late cancellation is ignored, and the server exits with its input, even during a call", () => {
  const hanging = signalled();
  return withServer({ ...ROUTES, "/hang": hanging.resolve }, async (url) => {
    const server = spawn(process.execPath, COMMAND, {
      stdio: ["pipe", "pipe", "inherit"],
      env: {},
    });
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const send = (message) =>
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const ask = async (message) => send(message) && JSON.parse((await lines.next()).value);
    const call = (id, path) => ({
      id,
      method: "tools/call",
      params: { name: "webfetch", arguments: { url: url + path, timeout: 120 } },
    });
    const clientInfo = { name: "test", version: "1" };
    await ask({
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
    });
    send({ method: "notifications/initialized" });
    await ask(call(2, "/"));
    send({ method: "notifications/cancelled", params: { requestId: 2 } });
    const { id, result } = await ask(call(3, "/"));
    assert.ok(id === 3 && result.content[0].text.endsWith(ARTICLE_MARKDOWN));
    send(call(4, "/hang"));
    await hanging.promise;
    server.stdin.end();
    assert.deepEqual(await once(server, "exit"), [0, null]);
    assert.ok((await lines.next()).done);
  });
});

test("a message past the limit gets an error, wherever its id is, and the server goes on", () =>
  withFolder(async (folder) => {
    const server = spawn(process.execPath, COMMAND, { env: { HOME: folder } });
    const params = { name: "webfetch", arguments: { id: 9, query: "a".repeat(12 << 20) } };
    const clientInfo = { name: "test", version: "1" };
    const opening = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    const ask = async (message) => {
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
      const { id, error } = JSON.parse((await lines.next()).value);
      return [id, error?.message];
    };
    const refusal = "The message is over the limit of 4 MiB";
    await ask({ id: 1, method: "initialize", params: opening });
    assert.deepEqual(await ask({ id: 2, method: "tools/call", params }), [2, refusal]);
    assert.deepEqual(await ask({ method: "tools/call", params, id: 'a"b' }), ['a"b', refusal]);
    assert.deepEqual(await ask({ id: 4, method: "ping" }), [4, undefined]);
    server.stdin.end();
    assert.deepEqual(await once(server, "exit"), [0, null]);
  }));

test("the real OpenCode reads a page through the server", async () => {
  const mcp = { smart: { type: "local", command: [process.execPath, ...COMMAND] } };
  const settings = { config: { plugin: [], mcp }, toolPrefix: "smart_" };
  const { results } = await withServer(ROUTES, (url) => session(1, inTurn({ url }), settings));
  assert.equal(results[0], BRIEF_ARTICLE);
});
