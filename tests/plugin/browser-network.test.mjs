// The browser has no network of its own: a page tries every way out, each to a server of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import {
  BROWSER,
  browserTest as test,
  PATIENT,
  SENTENCE,
  shell,
  until,
} from "../support/browser.mjs";
import { withFolder } from "../support/process.mjs";
import { reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const html = (source) => `show(${JSON.stringify(source).replaceAll("</", "<\\/")})`;
const script = (source) => `"/script?" + encodeURIComponent(${JSON.stringify(source)})`;
const speculation = (rules) =>
  `document.head.append(Object.assign(document.createElement("script"), {
    type: "speculationrules", text: ${JSON.stringify(JSON.stringify(rules))} }))`;
const peer = (urls) => `
  const peer = new RTCPeerConnection({ iceServers: [{ urls: "${urls}", username: "a", credential: "b" }] });
  peer.createDataChannel("a");
  await peer.setLocalDescription();
  return peer`;

/** Each gives a script that tries to reach a host. */
const OVER_TCP = {
  fetch: (host) => `fetch("http://${host}")`,
  keepalive: (host) => `fetch("http://${host}", { keepalive: true })`,
  xhr: (host) => `const it = new XMLHttpRequest(); it.open("GET", "http://${host}"); it.send()`,
  beacon: (host) => `navigator.sendBeacon("http://${host}")`,
  eventSource: (host) => `return new EventSource("http://${host}")`,
  import: (host) => `import("http://${host}")`,
  redirect: (host) => `fetch("/redirect?http://${host}")`,
  image: (host) => html(`<img src="http://${host}">`),
  video: (host) => html(`<video autoplay src="http://${host}"></video>`),
  font: (host) => `new FontFace("a", "url(http://${host})").load()`,
  stylesheet: (host) => html(`<link rel="stylesheet" href="http://${host}">`),
  frame: (host) => html(`<iframe src="http://${host}"></iframe>`),
  sandboxedFrame: (host) =>
    html(`<iframe sandbox="allow-scripts" srcdoc="<script>fetch('http://${host}')</script>">`),
  object: (host) => html(`<object data="http://${host}"></object>`),
  form: (host) =>
    `${html(`<iframe name="a"></iframe><form method="post" target="a" action="http://${host}">`)};
    document.forms[0].submit()`,
  popUp: (host) => `open("http://${host}")`,
  download: (host) =>
    `Object.assign(document.createElement("a"), { href: "/redirect?http://${host}", download: "a" }).click()`,
  preload: (host) => html(`<link rel="preload" as="script" href="http://${host}">`),
  prefetch: (host) => html(`<link rel="prefetch" href="http://${host}">`),
  preconnect: (host) => html(`<link rel="preconnect" href="http://${host}">`),
  speculativePrefetch: (host) => speculation({ prefetch: [{ urls: [`http://${host}`] }] }),
  speculativePrerender: (host) => speculation({ prerender: [{ urls: [`http://${host}`] }] }),
  webSocket: (host) => `return new WebSocket("ws://${host}")`,
  webSocketStream: (host) => `return new WebSocketStream("ws://${host}")`,
  worker: (host) => `return new Worker(${script(`fetch("http://${host}")`)})`,
  workerWebSocket: (host) => `return new Worker(${script(`new WebSocket("ws://${host}")`)})`,
  sharedWorker: (host) => `return new SharedWorker(${script(`fetch("http://${host}")`)})`,
  serviceWorker: (host) => `navigator.serviceWorker.register(${script(`fetch("http://${host}")`)})`,
  turn: (host) => peer(`turn:${host}?transport=tcp`),
};

const OVER_UDP = {
  stun: (host) => peer(`stun:${host}`),
  webTransport: (host) => `return new WebTransport("https://${host}")`,
};

const CHANNELS = { ...OVER_TCP, ...OVER_UDP };

/**
 * Serves a page that tries every channel, and at `/?NAME` one that tries that channel alone.
 * `reached` gathers those whose server hears anything.
 */
async function withEscapingPage(use) {
  const [reached, servers, attempts] = [new Set(), [], {}];
  for (const [name, attempt] of Object.entries(CHANNELS)) {
    const server =
      name in OVER_UDP
        ? createSocket("udp4").bind(0, "127.0.0.1")
        : createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
    server.on(name in OVER_UDP ? "message" : "connection", () => reached.add(name));
    await once(server, "listening");
    servers.push(server);
    attempts[name] = `async () => { ${attempt(`127.0.0.1:${server.address().port}`)} }`;
  }
  // The last request keeps the page open while the others try.
  const page = (scripts) =>
    shell(`
    const results = (window.kept = await Promise.allSettled([${scripts}].map((it) => it())));
    await fetch("/wait");
    show("<p>${SENTENCE} Tried " + results.filter((it) => it.status === "fulfilled").length)`);
  const handler = async (request, response) => {
    const [, path, query] = /([^?]*)\??(.*)/.exec(request.url);
    if (path === "/wait") await sleep(3000);
    const routes = {
      "/": page(query ? [attempts[query]] : Object.values(attempts)),
      "/script": reply(decodeURIComponent(query), "text/javascript"),
      "/redirect": reply("", "text/plain", { location: query }, 302),
    };
    (routes[path] ?? reply(""))(request, response);
  };
  try {
    await withServer(handler, (url) => use(url, reached));
  } finally {
    for (const server of servers) server.close();
  }
}

test("no channel reaches a server that the user has not allowed", () =>
  withEscapingPage(async (url, reached) => {
    const ask = async ({ patterns }) => {
      if (new URL(patterns[0]).origin !== url) throw new Error("Denied");
    };
    const { body } = await webfetch({ url, ...PATIENT }, { ask });
    assert.match(body, new RegExp(`Tried ${Object.keys(CHANNELS).length}$`));
    assert.deepEqual([...reached], []);
  }));

test("every channel does reach its server from a browser that may use loopback", () =>
  withFolder((folder) =>
    withEscapingPage(async (url, reached) => {
      const flags = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--no-first-run",
        "--password-store=basic",
        "--use-mock-keychain",
        "--disable-popup-blocking",
        "--allow-loopback-in-peer-connection",
        `--user-data-dir=${folder}`,
        // It reaches nothing else, and ends with this process.
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-features=MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns",
        "--remote-debugging-pipe",
      ];
      const browser = spawn(BROWSER, [...flags, "about:blank"], {
        env: { PATH: process.env.PATH, HOME: folder, TMPDIR: folder },
        stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
        detached: true,
      });
      const [commands, replies] = browser.stdio.slice(3);
      replies.resume();
      // A tab each, in turn: on one page the channels put one another off.
      for (const [id, name] of Object.keys(CHANNELS).entries()) {
        const params = { url: `${url}/?${name}` };
        commands.write(`${JSON.stringify({ id, method: "Target.createTarget", params })}\0`);
        await until(() => reached.has(name)).catch(() => {});
        if (!reached.has(name)) break;
      }
      process.kill(-browser.pid, "SIGKILL");
      await once(browser, "exit");
      assert.deepEqual([...reached], Object.keys(CHANNELS));
    }),
  ));
