import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { root } from "../../scripts/run.mjs";
import { assertInOrder } from "../support/assert.mjs";
import { inTurn } from "../support/model.mjs";
import { DESCRIPTIONS, session } from "../support/opencode.mjs";
import { ARTICLE, ARTICLE_MARKDOWN, json, reply, withServer } from "../support/server.mjs";
import { SITE, SITE_ANSWER } from "../support/site.mjs";

const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const PROSE = reply("The sea leaves the bay twice a day. ".repeat(10), "text/plain");

const METHODS = Array.from({ length: 400 }, (_, n) => `step_${n}`);
const method = (name) =>
  `<section id="method.${name}"><h3>pub fn ${name}(&amp;self)</h3></section>
  <p>Moves the tide on${name === "step_321" ? " and rings the foghorn" : ""}. ${"It returns at once. ".repeat(9)}</p>
  <pre>bay.${name}();\ndone();</pre>`;
const API_PAGE = reply(
  `<main><h1>Struct Bay</h1><h2>Methods</h2>${METHODS.map(method).join("")}</main>`,
);

const OTHER_PLUGIN = `const tool = { description: "The other one", args: {}, execute: async () => "other" };
export default { id: "other", server: async () => ({ tool: { webfetch: tool } }) };`;

/** Reads a method by anchor and by query, and then follows each page's own next call. */
const walk = (url) => (results) => {
  const first = [{ url: `${url}#method.step_7` }, { url, query: "foghorn" }, { url }][
    results.length
  ];
  const next = /call webfetch with (\{.*\})\]$/.exec(results.at(-1))?.[1];
  return first ? [first] : next && [JSON.parse(next)];
};

async function assertWalks(major, settings) {
  const { results } = await withServer(API_PAGE, (url) => session(major, walk(url), settings));
  const [byAnchor, byQuery, ...pages] = results;
  const shown = (text) => [...text.matchAll(/bay\.(\w+)\(\)/g)].map(([, name]) => name);
  assert.deepEqual([shown(byAnchor), shown(byQuery)], [["step_7"], ["step_321"]]);
  assert.deepEqual(shown(pages.join()), METHODS);
  assert.ok(pages.length > 1 && pages.at(-1).endsWith("This is the last.]"));
}

for (const major of [1, 2]) {
  describe(`OpenCode ${major}.x`, { concurrency: 2 }, () => {
    test("a hanging model times out, and leaves no session", async () => {
      const settings = { options: { webfetch: { model: "mock/hanging" } }, listsSessions: true };
      const { results, secondary, titles } = await withServer(PROSE, (url) =>
        session(major, inTurn({ url, prompt: "Count" }), settings),
      );
      assertInOrder(results[0], 'secondary_model: "mock/small"', "Did Count");
      assert.deepEqual(
        [secondary.map(({ model }) => model), titles],
        [["hanging", "small"], ["main"]],
      );
    });

    test("our tools answer, attach an image, and send nothing that is denied", () => {
      const routes = {
        "/page": reply(ARTICLE),
        "/dot.png": reply(Buffer.from(PNG, "base64"), "image/png"),
        "/detour": reply("", "text/html", { location: "/denied" }, 302),
        "/mcp": json({ result: { content: [{ type: "text", text: "Title: Tide tables" }] } }),
      };
      return withServer(routes, async (origin, requests) => {
        const calls = ["/page", "/dot.png", "/detour", "/denied"].map((path) => ({
          url: origin + path,
        }));
        const script = inTurn(
          ...calls,
          { query: "tides" },
          { query: "private" },
          { url: origin, timeout: -1 },
        );
        const permission = {
          "webfetch*": { "*": "allow", [`${origin}/denied`]: "deny" },
          "websearch*": { "*": "allow", private: "deny" },
        };
        const options = { websearch: { providers: ["exa"], endpoints: { exa: `${origin}/mcp` } } };
        // Without its endpoint a search would go to the real service, so the options must show first.
        options.webfetch = { user_agent: "configured" };
        const guarded = (results) =>
          requests.every(
            ({ headers, url }) => url === "/mcp" || headers["user-agent"] === "configured",
          )
            ? script(results)
            : [];
        const { offered, results, sent } = await session(major, guarded, {
          config: { permission },
          options,
        });
        assert.deepEqual(offered.webfetch.parameters.required, ["url"]);
        assert.ok(
          results[0].startsWith("---\nrequested_url:") && results[0].endsWith(ARTICLE_MARKDOWN),
        );
        assert.ok(sent.includes(`data:image/png;base64,${PNG}`));
        for (const index of [2, 3, 5]) assert.match(results[index], /rule|denied/i);
        assert.equal(results[4], "Results from Exa:\n\nTitle: Tide tables");
        assert.match(results[6], /timeout/);
        assert.deepEqual(
          requests.map(({ url }) => url),
          Object.keys(routes),
        );
      });
    });

    test("a long API page is read by anchor, by query and page by page", () => assertWalks(major));

    test("a site is searched with other wordings, and its best page outlined", () =>
      withServer(SITE, async (origin) => {
        const page = `${origin}/v2/signals.html`;
        const script = inTurn(
          { url: `${origin}/v2/`, scope: "site", query: "mist", query_variants: ["foghorn"] },
          { url: page, outline: true },
        );
        const options = { webfetch: { metadata: "brief" } };
        const { results } = await session(major, script, { options });
        assertInOrder(results[0], `${page}#fog`, SITE_ANSWER);
        assertInOrder(results[1], "- In fog (#fog, page 1)");
        assert.doesNotMatch(results[1], /foghorn|requested_url/);
      }));

    test("parallel prompts outlive a failing model, which sees no tools and no AGENTS.md", async () => {
      const command = [process.execPath, join(root, "tests/support/mcp-server.mjs")];
      const settings = {
        options: { webfetch: { model: "mock/broken" } },
        config: { mcp: { local: { type: "local", command } } },
        files: { "AGENTS.md": "Speak like a pirate." },
        listsSessions: true,
      };
      const { results, offered, sent, secondary, titles } = await withServer(PROSE, (url) => {
        const script = (earlier, input) => {
          if (earlier.some((result) => result.includes("secondary_model"))) return [];
          // 2.x connects to the MCP server while the session is under way.
          const isReady = input.includes("mcp_probe") || earlier.length > 50;
          return isReady ? ["Count", "Quote"].map((prompt) => ({ url, prompt })) : [{ url }];
        };
        return session(major, script, settings);
      });
      assert.deepEqual(
        results.slice(-2).map((text) => text.split("\n").at(-1)),
        ["Did Count", "Did Quote"],
      );
      assertInOrder(sent, "pirate");
      assertInOrder(JSON.stringify(offered) + sent, "mcp_probe");
      assert.deepEqual(secondary.map(({ model }) => model).sort(), [
        "broken",
        "broken",
        "small",
        "small",
      ]);
      for (const request of secondary) {
        assert.deepEqual(request.offered, {});
        assert.doesNotMatch(request.sent, /pirate|mcp_probe/);
      }
      assert.deepEqual(titles, ["main"]);
    });

    test("enabled: false leaves the built-in tools", async () => {
      const options = { webfetch: { enabled: false }, websearch: { enabled: false } };
      const { offered } = await session(major, inTurn(), { options });
      for (const name of ["webfetch", "websearch"]) {
        assert.ok(!offered[name].description.includes(DESCRIPTIONS[name]), name);
      }
    });
  });
}

/** Replaces the host's providers, so that no query can leave the machine. */
const SEARCH_PLUGIN = `export default { id: "search", setup: (host) => host.websearch.transform((editor) => {
  for (const id of ["exa", "parallel", "tavily", "firecrawl", "tinyfish"]) {
    const result = ({ query }) => ({ url: ORIGIN + "/" + id, title: query, content: "By " + id, time: { published: 86400000 } });
    editor.add({ id, name: id.toUpperCase(), execute: async (input) => [result(input)] });
  }
}) };`;

const searching = (origin, config) => ({
  files: { "search/index.mjs": `const ORIGIN = "${origin}";\n${SEARCH_PLUGIN}` },
  earlierPlugins: ["search"],
  options: { webfetch: { allow_addresses: "127.0.0.1" } },
  config,
});

test("on 2.x, a search goes to the provider that the user chose, and its results can be read", () =>
  withServer(reply(ARTICLE), async (origin) => {
    const script = inTurn({ query: "tides" }, { query: "walk across the bay", read: true });
    const settings = searching(origin, { websearch: { provider: "tavily" } });
    const { results } = await session(2, script, settings);
    assert.equal(
      results[0],
      `Results from TAVILY:\n\nTitle: tides\nURL: ${origin}/tavily\nPublished: 1970-01-02\nBy tavily`,
    );
    assertInOrder(results[1], "Read 1 page", `${origin}/tavily`, "one can walk across it");
  }));

test("on 2.x, nothing is searched without the user's consent", async () => {
  // `opencode run` dismisses the host's question, and then ends with status 1.
  const settings = { ...searching("http://127.0.0.1"), exitStatus: 1 };
  const { results } = await session(2, inTurn({ query: "tides" }), settings);
  assert.match(results[0], /OpenCode did not search \(Web search cancelled\)/);
});

test("on 1.x, a search reads its results", () =>
  withServer(reply(ARTICLE), (origin) =>
    withServer(json({ results: [{ url: origin, title: "Tides" }] }), async (searxng) => {
      const websearch = { providers: "searxng", endpoints: { searxng } };
      const options = { websearch, webfetch: { allow_addresses: "127.0.0.1" } };
      const script = inTurn({ query: "walk across the bay", read: true });
      const { results } = await session(1, script, { options });
      assertInOrder(results[0], "Results from SearXNG", origin, "one can walk across it");
    }),
  ));

test("on 1.x, pages fit a lower tool_output, and ours wins over an earlier plugin", () =>
  assertWalks(1, {
    config: { tool_output: { max_bytes: 30_000, max_lines: 700 } },
    files: { "other.mjs": OTHER_PLUGIN },
    earlierPlugins: ["other.mjs"],
  }));
