import assert from "node:assert/strict";
import { test } from "node:test";
import { docx, zip } from "../support/archives.mjs";
import { reply, signalled, withServer } from "../support/server.mjs";
import { newTool } from "../support/tool.mjs";

const PAGE = reply("A word or five here. ".repeat(10), "text/plain");
const ANSWER = {
  data: {
    parts: [
      { type: "reasoning", text: "Hm." },
      { type: "text", text: "Five." },
    ],
  },
};

/** OpenCode 1.x's session client. `events` records each request. */
function promptWith(methods, context = {}) {
  const events = [];
  const all = {
    create: async () => ({ data: { id: "child" } }),
    prompt: async () => ANSWER,
    abort: async () => ({}),
    delete: async () => ({}),
    ...methods,
  };
  const recorded = Object.entries(all).map(([name, method]) => [
    name,
    (request) => (events.push({ name, ...request }), method(request)),
  ]);
  const options = { webfetch: { model: { id: "p/org/small", variant: "fast" } } };
  const fetchIt = newTool(options, { client: { session: Object.fromEntries(recorded) } });
  const result = withServer(PAGE, (url) =>
    fetchIt({ url, prompt: "Count" }, { sessionID: "parent", ...context }),
  );
  return { result, events, names: () => events.map(({ name }) => name).join(" ") };
}

test("a prompt runs in a child session with no tools, which is then deleted", async () => {
  const { result, events, names } = promptWith({});
  assert.ok((await result).body.endsWith("]\n\nFive."));
  assert.equal(names(), "create prompt delete");
  assert.deepEqual(events[0].body, { parentID: "parent", title: "smartfetch-secondary" });
  const { model, variant, tools } = events[1].body;
  assert.deepEqual(
    [model, variant, tools],
    [{ providerID: "p", modelID: "org/small" }, "fast", { "*": false }],
  );
});

test("a failing delete is tried three times and costs no answer", async () => {
  const { result, names } = promptWith({ delete: async () => ({ error: "busy" }) });
  assert.equal((await result).front.secondary_model, "p/org/small");
  assert.equal(names(), "create prompt delete delete delete");
});

test("a model's error is reported without the rest of its data", async () => {
  const error = { name: "APIError", data: { message: "No credit", headers: { key: "hunter2" } } };
  for (const prompt of [async () => ({ error }), async () => ({ data: { info: { error } } })]) {
    const { result, names } = promptWith({ prompt });
    assert.equal((await result).front.secondary_model_error, "p/org/small: No credit");
    assert.equal(names(), "create prompt delete");
  }
});

test("an abort stops the model, and then deletes its session", async () => {
  const [controller, stopped] = [new AbortController(), signalled()];
  const methods = {
    prompt: () => (controller.abort(new Error("by the user")), stopped.promise),
    abort: async () => stopped.resolve({}),
  };
  const { result, names } = promptWith(methods, { abort: controller.signal });
  await assert.rejects(result, /by the user/);
  assert.equal(names(), "create prompt abort delete");
});

test("a secret that is packed in a file is masked for the model and for find", async () => {
  const key = "mk_7Qx2Lm9Zk4Rv8Tw1";
  const words = `${"A word or five here. ".repeat(10)}The key is ${key} today.`;
  const archive = zip({ "notes.md": `# Key ${key}\n\n${words}` });
  for (const [file, args] of [
    [docx(`<w:p><w:r><w:t>${words}</w:t></w:r></w:p>`), {}],
    [archive, { section: "notes.md" }],
    [archive, { query: "the key today" }],
  ]) {
    await withServer(reply(file, "application/zip"), async (url) => {
      let sent = "";
      const session = {
        create: async () => ({ data: { id: "child" } }),
        prompt: async (request) => ((sent = JSON.stringify(request.body)), ANSWER),
        delete: async () => ({}),
      };
      const options = { webfetch: { model: "p/small", headers: { [url]: { "X-Key": key } } } };
      const fetchIt = newTool(options, { client: { session } });
      await fetchIt({ url, prompt: "Which key?", ...args }, { sessionID: "parent" });
      assert.match(sent, /The key is \*{19} today/);
      assert.doesNotMatch(sent, /7qx2/i);
      assert.match((await fetchIt({ url, ...args, find: "7Qx2" })).output, /does not occur/);
    });
  }
});
