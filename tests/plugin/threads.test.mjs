// The replies have the fields that https://api.stackexchange.com/docs and
// https://docs.discourse.org describe.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { ARTICLE, json, reply, withSites } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const API = "api.stackexchange.com/2.3";
const QUESTION = `${API}/questions/5?site=unix&filter=withbody`;
const answers = (page) =>
  `${API}/questions/5/answers?site=unix&filter=withbody&sort=votes&order=desc&pagesize=100&page=${page}`;
const post = (name, score, body) => ({
  owner: { display_name: name },
  score,
  body,
  creation_date: 1709164800,
});
const question = (count) =>
  json({
    items: [
      { ...post("Ann", 3, "<p>How?</p>"), title: "A &amp; B", tags: ["sh"], answer_count: count },
    ],
  });
const PAGE = "unix.stackexchange.com/questions/5/a-b";

test("a question has all its answers, the accepted one first, with scores and exact code", () => {
  const code = '<pre class="lang-sh"><code>a &amp;&amp;\n\tb *\n</code></pre>';
  const routes = {
    [`${API}/answers/9?site=unix`]: json({ items: [{ question_id: 5 }] }),
    [QUESTION]: question(2),
    [answers(1)]: json({
      has_more: true,
      items: [{ ...post("Bo", 40, "<p>Popular.</p>"), answer_id: 8 }],
    }),
    [answers(2)]: json({
      has_more: false,
      items: [{ ...post("Zo&#235;", 2, code), answer_id: 9, is_accepted: true }],
    }),
  };
  return withSites(routes, async () => {
    for (const url of [PAGE, "unix.stackexchange.com/a/9"]) {
      const { body } = await webfetch({ url });
      assertInOrder(
        body,
        "# A & B",
        "Ann on 2024-02-29, score 3",
        "How?",
        "Accepted answer by Zoë",
      );
      assertInOrder(
        body,
        "score 2",
        "```sh\na &&\n\tb *\n```",
        "Bo on 2024-02-29, score 40",
        "Popular.",
      );
    }
    assert.doesNotMatch((await webfetch({ url: `${PAGE}/8#8` })).body, /Accepted|How/);
  });
});

test("a question without answers says so", () =>
  withSites({ [QUESTION]: question(0) }, async () => {
    assert.match((await webfetch({ url: PAGE })).body, /has no answers/);
  }));

test("a throttle, a backoff or a deleted question falls back to the page", async () => {
  const throttle = { error_id: 502, error_name: "throttle_violation", error_message: "too many" };
  for (const [routes, reason] of [
    [{ [QUESTION]: json(throttle, {}, 400) }, "rate limit"],
    [
      { [QUESTION]: question(200), [answers(1)]: json({ items: [], has_more: true, backoff: 9 }) },
      "rate limit",
    ],
    [{ [QUESTION]: json({ items: [], has_more: false }) }, "no such post"],
  ]) {
    const { body } = await withSites({ ...routes, [PAGE]: reply(ARTICLE) }, () =>
      webfetch({ url: PAGE }),
    );
    assertInOrder(body, reason, "fell back", "# Tides");
  }
});

const FORUM_PAGE = {
  "forum.example/t/tides/3": reply(`<meta name=generator content="Discourse 3.5">${ARTICLE}`),
};
const postsOf = (ids) =>
  ids.map((id) => ({
    id,
    post_number: id,
    username: `u${id}`,
    created_at: "2025-03-01T10:00:00Z",
    cooked: `<p>Text ${id}.</p>`,
  }));
const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

test("a Discourse topic has the posts beyond its first page", () => {
  const more = (ids) => ({
    [`forum.example/t/3/posts.json?${ids.map((id) => `post_ids[]=${id}`).join("&")}`]: json({
      post_stream: { posts: postsOf(ids) },
    }),
  });
  const topic = {
    title: "Tides",
    post_stream: { stream: range(1, 45), posts: postsOf(range(1, 20)) },
  };
  const routes = {
    ...FORUM_PAGE,
    "forum.example/t/3.json": json(topic),
    ...more(range(21, 40)),
    ...more(range(41, 45)),
  };
  return withSites(routes, async () => {
    const { body } = await webfetch({ url: "forum.example/t/tides/3" });
    assertInOrder(
      body,
      "# Tides",
      ...range(1, 45).flatMap((id) => [`by u${id} on 2025-03-01`, `Text ${id}.`]),
    );
  });
});

test("a rate-limited or empty topic falls back to the page", async () => {
  for (const [handler, reason] of [
    [json({ error_type: "rate_limit" }, { "retry-after": "9" }, 429), "rate limit"],
    [json({ post_stream: { posts: [], stream: [] } }), "not the expected"],
  ]) {
    const routes = { ...FORUM_PAGE, "forum.example/t/3.json": handler };
    const { body } = await withSites(routes, () => webfetch({ url: "forum.example/t/tides/3" }));
    assertInOrder(body, reason, "fell back", "tide --now");
  }
});
