// What a page draws only on scrolling or on a click, in a real browser.

import assert from "node:assert/strict";
import { assertInOrder } from "../support/assert.mjs";
import { browserTest as test, PATIENT, SENTENCE, shell } from "../support/browser.mjs";
import { reply, withServer } from "../support/server.mjs";
import { newTool } from "../support/tool.mjs";

/** A page whose script has an article to fill, and `$` to find its elements. */
const article = (html, script) =>
  shell(`show(${JSON.stringify(`<main><h1>Tides</h1><p>${SENTENCE}</p>${html}</main>`)});
    const $ = (selector) => document.querySelector(selector);
    const $$ = (selector) => [...document.querySelectorAll(selector)];
    ${script}`);

const read = async (url, args) => (await newTool()({ url, ...PATIENT, ...args })).body;
const numbers = (text, word) =>
  [...text.matchAll(new RegExp(`${word} (\\d+)`, "g"))].map(([, number]) => Number(number));
const upTo = (count) => [...Array(count).keys()];

test("sections that are fetched once they are in view are all read", () => {
  const page = article(
    '<section style="min-height: 1500px"></section>'.repeat(8),
    `const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries.filter((it) => it.isIntersecting)) {
        observer.unobserve(target);
        const body = String($$("section").indexOf(target));
        fetch("/part", { method: "POST", body }).then(async (it) => (target.innerHTML = await it.text()));
      }
    });
    for (const section of $$("section")) observer.observe(section);`,
  );
  let served = 0;
  const part = (request, response) => response.end(`<p>Part ${served++} says: ${SENTENCE}`);
  return withServer({ "/": page, "/part": part }, async (url) => {
    const body = await read(url);
    assert.deepEqual(numbers(body, "Part").sort(), upTo(8));
    assert.doesNotMatch(body, /\[webfetch/);
  });
});

test("each row of a virtual list is read once, whether rows are replaced or reused", () => {
  const box = (id) =>
    `<div id="${id}" style="height: 400px; overflow: auto"><div style="height: 2400px; position: relative"></div></div>`;
  const page = article(
    box("Replaced") + box("Reused"),
    `for (const view of [$("#Replaced"), $("#Reused")]) {
      const rows = view.firstChild;
      (view.onscroll = () => {
        if (view.id === "Replaced" || !rows.firstChild) rows.innerHTML = "<p></p>".repeat(12);
        const first = Math.min(Math.floor(view.scrollTop / 40), 48);
        for (let n = first; n < first + 12; n++) {
          const row = rows.children[n % 12];
          row.style = "position: absolute; margin: 0; height: 40px; top: " + n * 40 + "px";
          row.textContent = view.id + " " + n + " is a gauge that did not answer in time.";
        }
      })();
    }`,
  );
  return withServer(page, async (url) => {
    const body = await read(url);
    assert.deepEqual([numbers(body, "Replaced"), numbers(body, "Reused")], [upTo(60), upTo(60)]);
    assert.doesNotMatch(body, /\[webfetch/);
  });
});

test("tabs that share a panel and sections that close one another are all read", () => {
  const page = article(
    `<div id="tabs"></div><div id="questions"></div>`,
    `const draw = (tab, question) => {
      const tabs = ["Brest", "Dover", "Cork"];
      $("#tabs").innerHTML = '<div role="tablist">' +
        tabs.map((name, n) => \`<button role="tab" aria-selected="\${n === tab}">\${name}</button>\`).join("") +
        \`</div><div role="tabpanel"><p>The port of \${tabs[tab]} has two tides.</p></div>\`;
      $("#questions").innerHTML = ["deep", "cold"].map((word, n) =>
        \`<div><h2><button aria-expanded="\${n === question}">Is it \${word}?</button></h2>\` +
        (n === question ? \`<p>It is \${word} only in spring.</p>\` : "") + "</div>").join("");
      $$("[role=tab]").forEach((it, n) => (it.onclick = () => draw(n, question)));
      $$("h2 button").forEach((it, n) => (it.onclick = () => draw(tab, n)));
    };
    draw(1, -1);`,
  );
  const ports = ["Brest", "Dover", "Cork"].map(
    (it) => `**${it}**\n\nThe port of ${it} has two tides.`,
  );
  const answers = ["deep", "cold"].map((it) => `## Is it ${it}?\n\nIt is ${it} only in spring.`);
  return withServer(page, async (url) =>
    assert.equal(await read(url), ["# Tides", SENTENCE, ...ports, ...answers].join("\n\n")),
  );
});

test("no link or form's button is clicked, a click sends no POST, and the rest is said", () => {
  const page = article(
    `<p><a href="/next" aria-expanded="false">Link</a></p>
    <form action="/send"><button type="button" aria-expanded="false">In a form</button></form>
    <p><button id="posts" aria-expanded="false">Posts</button></p>`,
    `for (const control of $$("a, form button")) control.onclick = () => fetch("/clicked");
    $("#posts").onclick = () => {
      fetch("/delete", { method: "POST" }).catch(() => {});
      location.href = "/next";
    };`,
  );
  return withServer(page, async (url, requests) => {
    assertInOrder(
      await read(url),
      'POST "/delete" (not sent',
      '"Link", "In a form", "Posts"',
      SENTENCE,
    );
    assert.deepEqual([...new Set(requests.map((request) => request.url))], ["/"]);
  });
});

test("fields have the values that a script gave them, but for a password", () => {
  const page = article(
    `<form><label>Port <input id="port" value="Brest"></label><label>Notes <textarea></textarea></label>
    <label>Key <input type="password" value="stated-secret"></label>
    <label>Shown key <input id="shown" autocomplete="current-password"></label></form>`,
    `$("#port").value = "Dover";
    $("textarea").value = "Wear boots";
    $("[type=password]").value = $("#shown").value = "typed-secret";`,
  );
  return withServer(page, async (url) => {
    for (const format of ["markdown", "html"]) {
      const body = await read(url, { extract_main: false, render: "always", format });
      assertInOrder(body, "Dover", "Wear boots");
      assert.doesNotMatch(body, /Brest|secret/);
    }
  });
});

test("a page that throws says what and where, with its console, its requests and its socket", () => {
  const script = `console.error("No gauge named %s", "Brest", { level: 3 });
await fetch("/gauges");
await new Promise((resolve) => (new WebSocket("/rows").onerror = resolve));
undefined.level;`;
  const routes = {
    "/": reply('<div id="root"></div><script type="module" src="/main.js"></script>'),
    "/main.js": reply(script, "text/javascript"),
    "/gauges": reply("", "text/plain", {}, 503),
  };
  return withServer(routes, async (url) => {
    const body = await read(url);
    const logged = '"No gauge named Brest {level: 3}" at "/main.js:1:';
    assertInOrder(
      body,
      '"TypeError: ',
      'at "/main.js:4:',
      logged,
      '"/gauges" (status 503)',
      '/rows"',
    );
  });
});

test("a large page that is not ASCII is cut, and a huge POST fails by itself", () => {
  const page = article(
    "",
    `await fetch("/log", { method: "POST", body: "a".repeat(9e6) }).catch(() => {});
    show("<div hidden>" + "я".repeat(6e6) + "</div>");`,
  );
  return withServer(page, async (url) => {
    const { front, body } = await newTool()({ url, ...PATIENT });
    assert.equal(front.truncated, true);
    assertInOrder(body, 'POST "/log" (it is too large to send)', SENTENCE);
  });
});
