import { once } from "node:events";
import { createServer } from "node:http";

export const ARTICLE = `<title>Tides</title><nav><a href="/">Home</a></nav><main><h1>Tides</h1>
<p>The sea leaves the bay twice a day, and for a few hours one can walk across it.</p>
<pre><code class="language-sh">tide --now</code></pre></main>`;

export const ARTICLE_MARKDOWN = `# Tides

The sea leaves the bay twice a day, and for a few hours one can walk across it.

\`\`\`sh
tide --now
\`\`\``;

/** A handler that always gives this reply. */
export function reply(body, type = "text/html", headers = {}, status = 200) {
  return (_, response) =>
    response.writeHead(status, { "content-type": type, ...headers }).end(body);
}

/** Runs `use` against a loopback server with one handler, or one for each path. */
export async function withServer(routes, use) {
  const requests = [];
  const sockets = new Set();
  const server = createServer((request, response) => {
    requests.push(request);
    const handler = typeof routes === "function" ? routes : routes[request.url];
    (handler ?? reply("No such page", "text/plain", {}, 404))(request, response);
  });
  server.on("connection", (socket) => sockets.add(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    return await use(`http://127.0.0.1:${server.address().port}`, requests);
  } finally {
    sockets.forEach((socket) => socket.destroy());
    server.close();
  }
}

/** A promise with its `resolve`, which Node 20 lacks. */
export function signalled() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

/** The same handlers, of which none answers before all have had a request. */
export function together(handlers) {
  const arrivals = handlers.map(signalled);
  return handlers.map((handler, index) => async (request, response) => {
    arrivals[index].resolve();
    await Promise.all(arrivals.map(({ promise }) => promise));
    handler(request, response);
  });
}

export const json = (value, headers, status) =>
  reply(JSON.stringify(value), "application/json", headers, status);

/**
 * Stands in for other sites. Routes are URLs without `https://`, and while `use` runs, every
 * request goes to the loopback server.
 */
export function withSites(routes, use) {
  const byPath = Object.entries(routes).map(([url, handler]) => [`/${url}`, handler]);
  return withServer(Object.fromEntries(byPath), async (origin, requests) => {
    const realFetch = globalThis.fetch;
    globalThis.fetch = (url, init) => realFetch(`${origin}/${url.split("://")[1]}`, init);
    try {
      return await use(requests);
    } finally {
      globalThis.fetch = realFetch;
    }
  });
}
