// Pages in a real browser. The policy's details are tested in crate/core/tests/calls/rendering.rs.

import assert from "node:assert/strict";
import { build } from "esbuild";
import { root } from "../../scripts/run.mjs";
import { assertInOrder } from "../support/assert.mjs";
import { browserTest as test, PATIENT, SENTENCE, shell, SMALL_APP } from "../support/browser.mjs";
import { json, reply, withServer } from "../support/server.mjs";
import { newTool } from "../support/tool.mjs";

const ARTICLE = `<h1>Tides</h1><p>${SENTENCE}</p>`;
const MARKDOWN = `# Tides\n\n${SENTENCE}`;

async function render(url, args, context) {
  const result = await newTool()({ url, ...PATIENT, ...args }, context);
  assert.equal(result.front.rendered, true, result.output);
  return result;
}

const bodyOf = (routes, args) => withServer(routes, async (url) => (await render(url, args)).body);

const slowly = (handler) => (request, response) => setTimeout(handler, 600, request, response);

const REACT_APP = `
import { Suspense, use } from "react";
import { createRoot } from "react-dom/client";
const ports = fetch("/ports", { method: "POST", body: "{ ports }" }).then((it) => it.json());
const Port = ({ name, command }) => (
  <section><h2>{name}</h2><pre><code className="language-sh">{command}</code></pre></section>
);
const Ports = () => use(ports).map((port) => <Port key={port.name} {...port} />);
createRoot(document.querySelector("#root")).render(
  <main>
    <h1>Tides</h1>
    <p>${SENTENCE}</p>
    <Suspense fallback={<p>One moment</p>}><Ports /></Suspense>
  </main>,
);`;

test("a React app is read with the data that it fetches, whole and in parts", async () => {
  const { outputFiles } = await build({
    stdin: { contents: REACT_APP, loader: "jsx", resolveDir: root },
    bundle: true,
    minify: true,
    jsx: "automatic",
    write: false,
  });
  const ports = ["Brest", "Dover"].map((name) => ({ name, command: `tide --port ${name}` }));
  const routes = {
    "/": reply('<div id="root"></div><script defer src="/app.js"></script>'),
    "/app.js": reply(outputFiles[0].text, "text/javascript"),
    "/ports": slowly(json(ports)),
  };
  await withServer(routes, async (url, requests) => {
    const call = newTool();
    const parts = ports.map((it) => `## ${it.name}\n\n\`\`\`sh\n${it.command}\n\`\`\``);
    const { front, body } = await call({ url, ...PATIENT });
    assert.deepEqual([front.rendered, body], [true, [MARKDOWN, ...parts].join("\n\n")]);
    assert.equal(requests.at(-1).method, "POST");

    assert.ok((await call({ url, section: "Dover" })).body.endsWith(`]\n\n${parts[1]}`));
    assert.match((await call({ url, query: "Brest" })).body, /tide --port Brest/);
    assert.match((await call({ url, render: "never" })).body, /was not read/);
  });
});

test("web components, their slots and a frame are read in the order shown", async () => {
  const page = shell(`
    const define = (name, html) => customElements.define(name, class extends HTMLElement {
      connectedCallback() { this.attachShadow({ mode: "open" }).innerHTML = html; }
    });
    define("tide-note", "<h2><slot name=title>Untitled</slot></h2><p><slot></slot></p>");
    define("tide-app", \`<style>.old { display: none }</style>${ARTICLE}<p class=old>Outdated.</p>
      <tide-note>Wear boots.<span slot=title>Mud</span></tide-note><tide-note>Be back by six.</tide-note>
      <iframe src=/guide/frame></iframe>\`);
    show("<tide-app></tide-app>");`);
  const routes = { "/": page, "/guide/frame": reply('<p>See <a href="map">the map</a> first.') };
  assertInOrder(
    await bodyOf(routes),
    `${MARKDOWN}\n\n## Mud\n\nWear boots.\n\n## Untitled\n\nBe back by six.\n\nSee [the map](`,
    "/guide/map) first.",
  );
});

test("content that a timer brings is waited for", async () => {
  const page = shell(`setTimeout(() => requestAnimationFrame(() => show("${ARTICLE}")), 1000)`);
  assert.equal(await bodyOf(page), MARKDOWN);
});

test("a page that polls and shows a clock is read without waiting for it to stop", async () => {
  const page = shell(`
    show("${ARTICLE}<p>Checked <b>0</b> times.");
    for (let count = 1; ; count++) {
      await fetch("/level?count=" + count);
      document.querySelector("b").textContent = count;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }`);
  const body = await bodyOf((request, response) =>
    (request.url === "/" ? page : json(1))(request, response),
  );
  assert.match(body, /^# Tides\n\n.*\n\nChecked \*\*[1-9]\d*\*\* times\.$/);
});

test("a page that spins is read as it stands, and the next page is not held up", async () => {
  const spinning = shell(`show("${ARTICLE}"); setInterval(() => { for (;;); }); for (;;);`);
  await withServer({ "/": SMALL_APP, "/spin": spinning }, async (url) => {
    assertInOrder((await render(`${url}/spin`)).body, "still loading or changing", MARKDOWN);
    assert.equal((await render(url)).body, MARKDOWN);
  });
});

test("a page has workers, redirects and cookies, and each call starts afresh", async () => {
  const page = shell(`
    alert("Welcome");
    const visits = (localStorage.visits = Number(localStorage.visits ?? 0) + 1);
    const before = await (await fetch("/cookie")).text();
    await fetch("/enter");
    new Worker("/worker.js").onmessage = ({ data }) =>
      show(\`${ARTICLE}<p>Visit \${visits}: \${before}, then \${data}.\`);`);
  const worker = 'fetch("/cookie").then((it) => it.text()).then(postMessage)';
  const routes = {
    "/": page,
    "/worker.js": reply(worker, "text/javascript"),
    "/enter": reply("", "text/plain", { location: "/cookie", "set-cookie": ["a=1", "b=2"] }, 302),
    "/cookie": (request, response) => response.end(request.headers.cookie ?? "none"),
  };
  await withServer(routes, async (url) => {
    for (const { body } of await Promise.all([1, 2, 3, 4].map(() => render(url)))) {
      assert.equal(body, `${MARKDOWN}\n\nVisit 1: none, then a=1; b=2.`);
    }
  });
});

test("each URL is asked for, and an origin that the user turns down fails its requests only", () => {
  const data = (text) => reply(text, "text/plain", { "access-control-allow-origin": "*" });
  return withServer(data("high"), (allowed) =>
    withServer(data("secret"), async (denied, deniedRequests) => {
      const page = shell(`
        const read = (url) => fetch(url, { headers: { "x-app": "1" } }).then((it) => it.text(), () => "unknown");
        const urls = ["${allowed}", "${denied}"].flatMap((origin) => [origin + "/1", origin + "/2"]);
        show("${ARTICLE}<p>" + (await Promise.all(urls.map(read))).join(" "));`);
      const asked = [];
      const ask = async ({ patterns }) => {
        asked.push(new URL(patterns[0]).origin);
        if (asked.at(-1) === denied)
          throw Object.assign(new Error("No"), { name: "PermissionRejectedError" });
      };
      await withServer(page, async (url) => {
        const { body } = await render(url, {}, { ask });
        assertInOrder(body, `"${denied}/1" (permission was denied)`, "high high unknown unknown");
        assert.deepEqual(asked.toSorted(), [url, allowed, allowed, denied].toSorted());
        assert.equal(deniedRequests.length, 0);
      });
    }),
  );
});

test("a script may move within its site, and a move to another is reported", () =>
  withServer(SMALL_APP, (other, otherRequests) => {
    const routes = {
      "/near": shell('location.replace("/moved")'),
      "/moved": reply("", "text/html", { location: "/app" }, 301),
      "/app": SMALL_APP,
      "/far": shell(`location.href = "${other}/app"`),
    };
    return withServer(routes, async (url) => {
      const { front, body } = await render(`${url}/near`);
      assert.deepEqual([front.final_url, body], [`${url}/app`, MARKDOWN]);
      const far = await newTool()({ url: `${url}/far`, ...PATIENT });
      assert.deepEqual([far.front.redirect_url, otherRequests.length], [`${other}/app`, 0]);
    });
  }));
