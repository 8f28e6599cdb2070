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
