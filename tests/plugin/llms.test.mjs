import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { reply, withSites } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

test("`always` looks in the URL's own folder, and then upward", () => {
  const routes = {
    "pages.example/llms.txt": reply("# Everyone\n\n- [b](b.md)", "text/plain"),
    "pages.example/tides/llms.txt": reply("# Tides\n\n- [a](a.md)", "text/plain"),
  };
  return withSites(routes, async () => {
    for (const [path, title] of [
      ["tides/", "Tides"],
      ["tides/guide/a.html", "Tides"],
      ["winds/", "Everyone"],
    ]) {
      const { front } = await webfetch({ url: `pages.example/${path}`, prefer_llms_txt: "always" });
      assert.equal(front.title, title);
    }
  });
});

test("a 404 gives the nearest of 30,000 links", () => {
  const links = Array.from({ length: 30_000 }, (_, n) => `- [Bay ${n}](/bays/bay-${n}.md)\n`);
  const routes = {
    "docs.bay.example/llms.txt": reply(`# Bays\n\n${links.join("")}`, "text/plain"),
  };
  return withSites(routes, async () => {
    const { body } = await webfetch({ url: "docs.bay.example/bay-29999" });
    assertInOrder(
      body,
      "not found (404)",
      "]\n\n- [Bay 29999](https://docs.bay.example/bays/bay-29999.md)",
    );
  });
});
