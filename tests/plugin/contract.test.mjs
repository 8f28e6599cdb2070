// What versions 0.1.0 and 0.2.0 gave to programs. Later versions may add to it, and change none of it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parse } from "yaml";
import * as plugin from "../../build/pkg/index.js";
import { runProgram, withFolder } from "../support/process.mjs";
import { ARTICLE, json, reply, withServer, withSites } from "../support/server.mjs";
import { BUILT, newTool } from "../support/tool.mjs";

/** The type, default and choices of each argument. */
const ARGUMENTS = {
  webfetch: {
    url: ["string"],
    format: ["string", "markdown", ["markdown", "text", "html"]],
    timeout: ["number", 30],
    prompt: ["string"],
    extract_main: ["boolean", true],
    prefer_llms_txt: ["string", "auto", ["auto", "always", "never"]],
    include_metadata: ["boolean", true],
    save_binary: ["boolean", false],
    section: ["string"],
    query: ["string"],
    page: ["number", 1],
    refresh: ["boolean", false],
    outline: ["boolean", false],
    query_variants: ["array"],
    scope: ["string", "page", ["page", "site"]],
    render: ["string", "auto", ["auto", "always", "never"]],
  },
  websearch: {
    query: ["string"],
    numResults: ["number", 8],
    includeDomains: ["array"],
    excludeDomains: ["array"],
    type: ["string", "auto", ["auto", "fast", "deep"]],
    livecrawl: ["string", "fallback", ["fallback", "preferred"]],
    contextMaxCharacters: ["number"],
  },
};

const OPTIONS = {
  $schema: "./opencode-smartfetch.schema.json",
  webfetch: {
    enabled: true,
    model: ["p/a", { id: "p/b", variant: "fast" }],
    redirects: "ask",
    max_output_bytes: 20_000,
    binary_dir: "downloads",
    user_agent: "mine",
    headers: { "https://a.example": { "X-Team": "tides" } },
    allow_addresses: ["10.0.0.0/8", "wiki.internal"],
    metadata: "brief",
    browser: "/opt/chromium/chrome",
    private_addresses: false,
    allow_urls: ["docs.rs", "*.python.org/3", "https://a.example:8443/docs"],
    deny_urls: "docs.rs/crate/*/source",
  },
  websearch: {
    enabled: true,
    providers: ["parallel", "exa"],
    endpoints: { exa: "https://e.example/", parallel: "https://p.example/" },
  },
  agents: {
    explorer: { model: "p/c", variant: "low" },
    librarian: { model: ["p/d"], variant: "high" },
  },
};

const FRONTMATTER = {
  string: `requested_url final_url source_content_type source_kind canonical_url title section
    llms_probe_error decode_warning saved_path redirect_url filename binary_kind secondary_model
    secondary_model_skipped_reason secondary_model_error site_url`,
  number: `status_code word_count page page_count content_length download_limit_bytes
    pages_read pages_failed`,
  boolean: `upgraded_to_https used_llms_txt extracted_main truncated cache_hit cache_revalidated
    binary_metadata_only secondary_model_input_truncated`,
  object: "redirect_chain headings quality_signals",
};

test("the exports and the command are there", () => {
  const { id, server, setup } = plugin.default;
  const { WEBFETCH_DESCRIPTION, createWebfetchTool, createWebsearchTool } = plugin;
  assert.deepEqual(
    [id, WEBFETCH_DESCRIPTION],
    ["opencode-smartfetch", createWebfetchTool().description],
  );
  for (const it of [server, setup, createWebsearchTool]) assert.equal(typeof it, "function");
  const read = (file) => readFileSync(join(BUILT, file), "utf8");
  assert.deepEqual(JSON.parse(read("package.json")).bin, { smartfetch: "cli.js" });
  for (const type of [
    "PluginInput",
    "ToolContext",
    "ToolResult",
    "WebfetchTool",
    "WebsearchTool",
  ]) {
    assert.match(read("index.d.ts"), new RegExp(`\\b${type}\\b`));
  }
});

test("each argument has its type, default and choices, and no new one is required", async () => {
  const hooks = await plugin.default.server({});
  for (const [toolID, released] of Object.entries(ARGUMENTS)) {
    const definition = { description: hooks.tool[toolID].description };
    await hooks["tool.definition"]({ toolID }, definition);
    const { properties, required } = definition.jsonSchema;
    assert.deepEqual(required, Object.keys(released).slice(0, 1));
    for (const [name, [type, fallback, choices = []]] of Object.entries(released)) {
      assert.deepEqual([properties[name].type, properties[name].default], [type, fallback], name);
      for (const choice of choices) assert.ok(properties[name].enum.includes(choice), choice);
    }
  }
});

test("each option is taken without a complaint", async () => {
  const logged = [];
  const client = { app: { log: ({ body }) => logged.push(body.message) } };
  await plugin.default.server({ client }, { ...OPTIONS, misspelled: true });
  assert.equal(logged.length, 1, logged.join("\n"));
  assert.match(logged[0], /misspelled/);
});

test("each frontmatter key is written, with its type", () =>
  withFolder((folder) => {
    const long = `<link rel=canonical href=/c>${ARTICLE}`.replace(
      "</main>",
      `<h2>More</h2>${"<p>The sea comes back to the bay twice a day.</p>".repeat(200)}</main>`,
    );
    const validated = (request, response) =>
      request.headers["if-none-match"]
        ? response.writeHead(304).end()
        : reply(long, "text/html", { etag: '"1"', "cache-control": "no-cache" })(request, response);
    const routes = {
      "a.example/old": reply("", "text/html", { location: "https://a.example/long" }, 301),
      "a.example/long": validated,
      "a.example/docs/": reply(`${ARTICLE}<a href=down>The sea in the bay</a>`),
      "a.example/docs/down": reply("Down", "text/html", {}, 500),
      "a.example/away": reply("", "text/html", { location: "https://b.example/" }, 302),
      "a.example/bytes": reply(Buffer.from("caf\xff", "latin1"), "text/plain; charset=utf-8"),
      "a.example/small.zip": reply("PK\x03\x04", "application/zip"),
      "a.example/large.wasm": reply(Buffer.alloc(3 << 20), "application/wasm"),
    };
    const answers = [{ error: "down" }, { data: { parts: [{ type: "text", text: "Twice." }] } }];
    const session = {
      create: async () => ({ data: { id: "s" } }),
      prompt: async () => answers.shift(),
      delete: async () => ({}),
    };
    const options = { webfetch: { binary_dir: folder, max_output_bytes: 5000, model: "p/a" } };
    return withSites(routes, async () => {
      const [fetchIt, written] = [newTool(options, { client: { session } }), {}];
      for (const [path, args] of [
        ["old"],
        ["long", { section: "More" }],
        ["long", { prompt: "How often?" }],
        ["long", { prompt: "How often?" }],
        ["long", { prefer_llms_txt: "always" }],
        ["docs/", { scope: "site", query: "sea" }],
        ["away"],
        ["bytes"],
        ["small.zip", { save_binary: true }],
        ["large.wasm"],
      ]) {
        const { output } = await fetchIt({ url: `https://a.example/${path}`, ...args });
        Object.assign(written, parse(output.split("---\n")[1]));
      }
      for (const [type, keys] of Object.entries(FRONTMATTER)) {
        for (const key of keys.split(/\s+/)) assert.equal(typeof written[key], type, key);
      }
    });
  }));

test("each flag is taken, as the help spells it", () => {
  const found = json({ result: { content: [{ text: "URL: https://a.example/" }] } });
  const routes = { "/": reply(ARTICLE), "/?tools=web_search_advanced_exa": found };
  return withServer(routes, (url) =>
    withFolder(async (folder) => {
      const options = { websearch: { providers: "exa", endpoints: { exa: url } } };
      writeFileSync(join(folder, "opencode-smartfetch.json"), JSON.stringify(options));
      const run = async (line) => {
        const words = [join(BUILT, "cli.js"), ...line.split(" ")];
        const env = { ...process.env, OPENCODE_CONFIG_DIR: folder };
        const { status, stdout, stderr } = await runProgram(process.execPath, words, { env });
        assert.equal(status, 0, `${line}\n${stderr}`);
        return stdout;
      };
      for (const line of [
        `${url} --format text --timeout=9 --no-include-metadata --section Tides --page 1 --refresh`,
        `--url ${url} --format=text --no-include-metadata --extract-main --prefer-llms-txt never --render never --scope page`,
        `--save-binary ${url} --format=text --include-metadata=false --query -sea --query-variants bay --outline=false --prompt why`,
      ]) {
        assert.match(await run(line), /^(?!---)[^]*walk across it.\n\ntide --now/, line);
      }
      const filters =
        "--include-domains a.example --include-domains b.example --exclude-domains c.example";
      const hints =
        "--num-results 2 --type fast --livecrawl preferred --context-max-characters 900";
      assert.match(await run(`search high tide ${filters} ${hints}`), /URL: https:\/\/a.example/);
    }),
  );
});
