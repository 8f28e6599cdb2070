// The replies have the fields that https://api.stackexchange.com/docs and
// https://docs.discourse.org describe.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInOrder } from "../support/assert.mjs";
import { ARTICLE, json, reply, together, withSites } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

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
const ASKED = { ...post("Ann", 3, "<p>How?</p>"), title: "A &amp; B", tags: ["sh"] };
const question = (count) => json({ items: [{ ...ASKED, answer_count: count }] });
const PAGE = "unix.stackexchange.com/questions/5/a-b";

test("a question has all its answers, the accepted one first, with scores and exact code", () => {
  const code = '<pre class="lang-sh"><code>a &amp;&amp;\n\tb *\n</code></pre>';
  const routes = {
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
    const { body } = await webfetch({ url: PAGE });
    assertInOrder(body, "# A & B", "Ann on 2024-02-29, score 3", "How?", "Accepted answer by Zoë");
    assertInOrder(
      body,
      "score 2",
      "```sh\na &&\n\tb *\n```",
      "Bo on 2024-02-29, score 40",
      "Popular.",
    );
  });
});

test("the pages of over 100 answers are fetched together", () => {
  const page = (id) =>
    json({ has_more: id < 3, items: [{ ...post("Bo", 1, `<p>Reply ${id}.`), answer_id: id }] });
  const pages = together([1, 2, 3].map(page)).map((handler, index) => [
    answers(index + 1),
    handler,
  ]);
  return withSites({ [QUESTION]: question(250), ...Object.fromEntries(pages) }, async () => {
    const { body } = await webfetch({ url: PAGE });
    assert.deepEqual(body.match(/Reply.*/g), ["Reply 1.", "Reply 2.", "Reply 3."]);
  });
});

test("a link to an answer shows that one, with the question", () => {
  const answer = { ...post("Bo", 40, "<p>Popular.</p>"), answer_id: 8, question_id: 5 };
  const routes = {
    [`${API}/answers/8?site=unix&filter=withbody`]: json({ items: [answer] }),
    [QUESTION]: question(2),
  };
  return withSites(routes, async () => {
    for (const url of ["unix.stackexchange.com/a/8", `${PAGE}/8#8`]) {
      const { front, body } = await webfetch({ url });
      assertInOrder(body, "one of 2 answers", "# A & B", "How?", "## Answer by Bo", "Popular.");
      assert.equal(front.truncated, false);
    }
  });
});

test("a closed question says why, and a duplicate names its original", () => {
  const closed = { ...ASKED, answer_count: 0, closed_reason: "Duplicate", closed_date: 1709251200 };
  const closed_details = { original_questions: [{ question_id: 2, title: "Why A?" }] };
  const fields =
    "question.closed_details;closed_details.original_questions;" +
    "original_question.question_id;original_question.title";
  const routes = {
    [QUESTION]: json({ items: [closed] }),
    [`${API}/filters/create?base=withbody&unsafe=false&include=${fields}`]: json({
      items: [{ filter: "made" }],
    }),
    [`${API}/questions/5?site=unix&filter=made`]: json({ items: [{ closed_details }] }),
  };
  return withSites(routes, async () => {
    const { body } = await webfetch({ url: PAGE });
    assertInOrder(
      body,
      "Closed on 2024-03-01: Duplicate.",
      "[Why A?](https://unix.stackexchange.com/q/2)",
    );
  });
});

test("a backoff keeps what was read, and holds for the next call", () => {
  const routes = {
    [QUESTION]: json({ items: [{ ...ASKED, answer_count: 1 }], backoff: 600 }),
    "superuser.com/q/6": reply(ARTICLE),
  };
  return withSites(routes, async (requests) => {
    const fetchIt = newTool();
    const { front, body } = await fetchIt({ url: PAGE });
    assertInOrder(body, "rate limit reached", "Not read: the answers", "How?");
    assert.equal(front.truncated, true);
    assertInOrder((await fetchIt({ url: "superuser.com/q/6" })).body, "rate limit", "# Tides");
    assert.deepEqual(
      requests.map(({ url }) => url),
      [`/${QUESTION}`, "/superuser.com/q/6"],
    );
  });
});

test("a question without answers says so", () =>
  withSites({ [QUESTION]: question(0) }, async () => {
    assert.match((await webfetch({ url: PAGE })).body, /has no answers/);
  }));

test("a throttle or a deleted question falls back to the page", async () => {
  const throttle = { error_id: 502, error_name: "throttle_violation", error_message: "too many" };
  for (const [routes, reason] of [
    [{ [QUESTION]: json(throttle, {}, 400) }, "rate limit"],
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

test("a link to a post shows that one, with the title", () => {
  const routes = {
    "forum.example/t/tides/3/30": FORUM_PAGE["forum.example/t/tides/3"],
    "forum.example/t/3/30.json": json({
      title: "Tides",
      post_stream: { posts: postsOf(range(25, 44)) },
    }),
  };
  return withSites(routes, async () => {
    const { body } = await webfetch({ url: "forum.example/t/tides/3/30" });
    assertInOrder(body, "whole topic is at https://forum.example/t/3", "# Tides");
    assert.deepEqual(body.match(/Text.*/g), ["Text 30."]);
  });
});

/** The routes of a topic of 12,000 posts, with `wrap` applied to the handlers of its later pages. */
function hugeTopic(pageCount, wrap = (handlers) => handlers) {
  const page = (number) => {
    const posts = postsOf(range(number * 20 - 19, number * 20));
    const post_stream = { posts, isMegaTopic: true, lastId: 12_000 };
    return json({ title: "Tides", posts_count: 12_000, post_stream });
  };
  const later = wrap(range(2, pageCount).map(page)).map((handler, index) => [
    `forum.example/t/3.json?page=${index + 2}`,
    handler,
  ]);
  return { ...FORUM_PAGE, "forum.example/t/3.json": page(1), ...Object.fromEntries(later) };
}

test("a topic with no list of its posts is read by pages, and a rate limit keeps those read", () => {
  const routes = hugeTopic(5, (handlers) => together([...handlers.slice(0, 3), json({}, {}, 429)]));
  return withSites(routes, async (requests) => {
    let prompts = 0;
    const ask = async () => prompts++;
    const { front, body } = await webfetch({ url: "forum.example/t/tides/3" }, { ask });
    assertInOrder(
      body,
      "rate limit",
      "fetch https://forum.example/t/3?page=5",
      "Text 1.",
      "Text 80.",
    );
    assert.deepEqual([front.truncated, prompts, requests.length], [true, 3, 6]);
  });
});

test("a forum gets fewer than 50 requests in 10 s", () =>
  withSites(hugeTopic(60), async (requests) => {
    const { body } = await webfetch({ url: "forum.example/t/tides/3", timeout: 15 });
    assertInOrder(body, "This is incomplete", "Text 1.");
    assert.ok(requests.length < 50, `${requests.length} requests`);
  }));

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
