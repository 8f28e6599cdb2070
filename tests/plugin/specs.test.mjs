import assert from "node:assert/strict";
import { test } from "node:test";
import { stringify } from "yaml";
import { assertInOrder } from "../support/assert.mjs";
import { json, reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const SPEC = {
  openapi: "3.1.0",
  info: { title: "Tides API", version: "1.10" },
  paths: {
    "/bays/{id}": {
      parameters: [{ name: "id", in: "path" }],
      get: {
        operationId: "getBay",
        summary: "Read a bay",
        responses: { 200: { $ref: "#/components/responses/Bay" } },
      },
      delete: { summary: "Drain a bay" },
    },
  },
  components: { responses: { Bay: { description: "Its depth in fathoms" } } },
};

test("an OpenAPI document has a section for each operation, as JSON and as YAML", () =>
  withServer(
    { "/a.json": json(SPEC), "/a.yaml": reply(stringify(SPEC), "application/yaml") },
    async (origin) => {
      const read = async (path, args) => (await webfetch({ url: origin + path, ...args })).body;
      const whole = await read("/a.json");
      assertInOrder(whole, "# Tides API", "1.10", "## GET /bays/{id}", "## DELETE /bays/{id}");
      assert.equal(await read("/a.yaml"), whole);
      const operation = await read("/a.yaml", { section: "GET /bays/{id}" });
      assertInOrder(operation, "Read a bay", "name: id", "fathoms");
      assert.doesNotMatch(operation, /Drain/);
      assert.doesNotMatch(await read("/a.json", { query: "drain" }), /Read a bay/);
      assert.equal(await read("/a.json", { extract_main: false }), JSON.stringify(SPEC));
    },
  ));

test("Swagger UI and Redoc lead to their specification", () => {
  const routes = {
    "/spec": json(SPEC),
    "/inline": reply(`<div id=swagger-ui></div><script>SwaggerUIBundle({ url: "/spec" })</script>`),
    "/dist": reply(`<div id=swagger-ui></div><script src="./swagger-initializer.js"></script>`),
    "/swagger-initializer.js": reply(`SwaggerUIBundle({ url: 'spec' })`, "text/javascript"),
    "/redoc": reply(`<redoc spec-url="/spec"></redoc><script src=redoc.js></script>`),
  };
  return withServer(routes, async (origin) => {
    for (const path of [
      "/inline#/bays/getBay",
      "/dist#/bays/getBay",
      "/redoc#tag/bays/operation/getBay",
    ]) {
      const { front } = await webfetch({ url: origin + path });
      assert.deepEqual([front.final_url, front.section], [`${origin}/spec`, "GET /bays/{id}"]);
    }
  });
});

test("the specification is found as Swashbuckle, Fastify and drf-spectacular name it", () => {
  const viewer = (script) => reply(`<div id=swagger-ui></div>${script}`);
  const script = (source) => reply(source, "text/javascript");
  const routes = {
    "/dotnet/index.html": viewer(`<script src="index.js"></script>`),
    "/dotnet/index.js": script(
      String.raw`var all = JSON.parse('{"urls":[{"url":"v1\u002Bnext.json","name":"v1"}]}'); SwaggerUIBundle(all)`,
    ),
    "/fastify": viewer(`<script src="/fastify/static/swagger-initializer.js"></script>`),
    "/fastify/static/swagger-initializer.js": script(
      `const all = { url: resolveUrl('./json') }; SwaggerUIBundle(all)`,
    ),
    "/django": viewer(
      String.raw`<script>SwaggerUIBundle({ url: "/my\u002Dapi/?v\u003D2" })</script>`,
    ),
  };
  const specs = {
    "/dotnet/index.html": "/dotnet/v1+next.json",
    "/fastify": "/fastify/json",
    "/django": "/my-api/?v=2",
  };
  for (const path of Object.values(specs)) routes[path] = json(SPEC);
  return withServer(routes, async (origin) => {
    for (const [page, spec] of Object.entries(specs)) {
      const { front } = await webfetch({ url: origin + page });
      assert.deepEqual([front.final_url, front.title], [origin + spec, "Tides API"]);
    }
  });
});

test("Swagger UI's primary specification is read, and the others are listed", () => {
  const page = reply(`<div id=swagger-ui></div><script>SwaggerUIBundle({ "urls.primaryName": "Shop",
    urls: [{ url: "/admin", name: "Admin" }, { url: "/shop", name: "Shop" }] })</script>`);
  const chosen = "/?urls.primaryName=Admin";
  const routes = { "/": page, [chosen]: page, "/admin": json(SPEC), "/shop": json(SPEC) };
  return withServer(routes, async (origin) => {
    for (const [path, spec, other] of [
      ["/", "/shop", "Admin"],
      [chosen, "/admin", "Shop"],
    ]) {
      const { front, body } = await webfetch({ url: origin + path });
      assert.equal(front.final_url, origin + spec);
      assertInOrder(body, `?urls.primaryName=NAME with one of: "${other}".`, "# Tides API");
    }
  });
});

test("a specification of nearly 32 MiB is read to its last operation", () => {
  const get = {
    description: "The tide turns. ".repeat(250),
    responses: { 200: { $ref: "#/components/responses/Bay" } },
  };
  const paths = Object.fromEntries(Array.from({ length: 8100 }, (_, n) => [`/bays/${n}`, { get }]));
  return withServer(json({ ...SPEC, paths }), async (url) => {
    const { front, body } = await webfetch({ url, section: "GET /bays/8099", timeout: 120 });
    assertInOrder(body, "## GET /bays/8099", "The tide turns.", "fathoms");
    assert.equal(front.truncated, false);
  });
});

const DOCSIFY = reply(`<div id=app></div><script>window.$docsify = { basePath: "/md/" }</script>`);

test("a Docsify route is a Markdown file", () => {
  const routes = {
    "/": DOCSIFY,
    "/md/README.md": reply("# Home", "text/markdown"),
    "/md/guide/start.md": reply("# Start\n\nFirst.\n\n## Next\n\nSecond.", "text/plain"),
  };
  return withServer(routes, async (origin) => {
    const read = async (route) => (await webfetch({ url: `${origin}/${route}` })).body;
    assert.deepEqual([await read(""), await read("#/")], ["# Home", "# Home"]);
    assertInOrder(await read("#/guide/start"), "First.", "Second.");
    assert.doesNotMatch(await read("#/guide/start?id=next"), /First/);
  });
});

const docsify = (settings) =>
  reply(`<div id=app></div><script>window.$docsify = { ${settings} }</script>`);
const GUIDE = reply(
  "# Start\n\n[Next](guide/b.md)\n\n## 1. Ebb\n\nOut.\n\n## Flow :id=in\n\nBack.",
  "text/markdown",
);

test("Docsify's aliases, headings, links and sidebar are those of the site", () => {
  const routes = {
    "/docs/": docsify("loadSidebar: true, alias: { '/old/(.*)': '/guide/$1' }"),
    "/docs/README.md": reply("# Home", "text/markdown"),
    "/docs/guide/a.md": GUIDE,
  };
  return withServer(routes, async (origin) => {
    const read = async (route) => (await webfetch({ url: `${origin}/docs/${route}` })).body;
    assertInOrder(await read(""), `listed at ${origin}/docs/#/_sidebar`, "# Home");
    assertInOrder(await read("#/old/a"), "# Start", `[Next](${origin}/docs/#/guide/b)`);
    assert.match(await read("#/guide/a#_1-ebb"), /\]\n\n## 1\. Ebb\n\nOut\.\s*$/);
    assert.match(await read("#/guide/a?id=in"), /\]\n\n## Flow \{#in\}\n\nBack\.$/);
  });
});

test("in Docsify's history mode the path is the route", () =>
  withServer(
    { "/guide/a": docsify("routerMode: 'history'"), "/guide/a.md": GUIDE },
    async (origin) => {
      const { body } = await webfetch({ url: `${origin}/guide/a` });
      assertInOrder(body, "# Start", `[Next](${origin}/guide/b)`);
    },
  ));

test("a shell whose source is empty, limited or the shell again says that it was not read", async () => {
  const redoc = reply(`<redoc spec-url="/md/README.md"></redoc><script src=redoc.js></script>`);
  for (const shell of [DOCSIFY, redoc]) {
    for (const source of [reply("", "text/plain"), reply("", "text/plain", {}, 429), shell]) {
      const routes = { "/": shell, "/md/README.md": source };
      const { body } = await withServer(routes, (url) => webfetch({ url }));
      assertInOrder(body, "The content was not read", "could not be read");
    }
  }
});

test("a notebook becomes its cells, without embedded images", () => {
  const outputs = [
    { output_type: "stream", text: ["4\n"] },
    { output_type: "display_data", data: { "image/png": "iVBORw0K" } },
  ];
  const cells = [
    { cell_type: "markdown", source: ["# Sums\n", "![plot](data:image/png;base64,iVBORw0K)"] },
    { cell_type: "code", source: ["if a:\n", "    print(2 + 2)"], outputs },
  ];
  const notebook = { nbformat: 4, metadata: { language_info: { name: "python" } }, cells };
  return withServer(json(notebook), async (url) => {
    const { body } = await webfetch({ url });
    assertInOrder(
      body,
      "# Sums",
      "```python\nif a:\n    print(2 + 2)\n```",
      "```\n4\n```",
      "an image",
    );
    assert.doesNotMatch(body, /iVBOR/);
  });
});

test("a notebook's Markdown output is preferred, and colour codes go whole", () => {
  const outputs = [
    {
      output_type: "display_data",
      data: { "text/markdown": "**Four**", "text/plain": "<object>" },
    },
    { output_type: "stream", text: "\u001b[1;31mred\u001b[0m and plain" },
  ];
  const notebook = { nbformat: 4, cells: [{ cell_type: "code", source: "run()", outputs }] };
  return withServer(json(notebook), async (url) => {
    const { body } = await webfetch({ url });
    assert.equal(
      body,
      "```\nrun()\n```\n\nOutput:\n\n**Four**\n\nOutput:\n```\nred and plain\n```",
    );
  });
});

test("a notebook of version 3 is read", () => {
  const cells = [
    { cell_type: "heading", level: 1, source: ["Sums"] },
    {
      cell_type: "code",
      language: "python",
      input: ["2 + 2"],
      outputs: [{ output_type: "pyout", text: ["4"] }],
    },
  ];
  return withServer(json({ nbformat: 3, worksheets: [{ cells }] }), async (url) => {
    const { body } = await webfetch({ url });
    assert.equal(body, "# Sums\n\n```python\n2 + 2\n```\n\nOutput:\n```\n4\n```");
  });
});
