import { text } from "node:stream/consumers";

/**
 * A handler for OpenAI-style chat requests, which it records in `requests`.
 *
 * `main` makes the tool calls that `script` returns for the results so far and its whole input.
 * It calls a tool only if that has our description, or the `prefix` of our MCP server, so
 * that a built-in never goes out to the network. `broken` fails,
 * `hanging` never answers, and any other model repeats its task.
 */
export function scriptedModel(descriptions, script, requests, prefix = "") {
  return async (request, response) => {
    const { model, tools = [], messages } = JSON.parse(await text(request));
    const offered = Object.fromEntries(tools.map((tool) => [tool.function.name, tool.function]));
    const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    requests.push({ model, offered, results, sent: JSON.stringify(messages) });
    if (model === "hanging") return;
    if (model === "broken") return response.writeHead(400).end('{"error":{"message":"Broken"}}');
    const calls = (
      model === "main" ? (script(results, JSON.stringify([tools, messages])) ?? []) : []
    )
      .map((args) => ({
        name: prefix + (args.url ? "webfetch" : "websearch"),
        arguments: JSON.stringify(args),
      }))
      .filter(({ name }) => offered[name]?.description.includes(prefix ? "" : descriptions[name]))
      .map((call, index) => ({
        index,
        id: `call${results.length + index}`,
        type: "function",
        function: call,
      }));
    const task = /Task: (\w+)/.exec(JSON.stringify(messages))?.[1];
    const [delta, reason] =
      calls.length > 0
        ? [{ tool_calls: calls }, "tool_calls"]
        : [{ content: `Did ${task}` }, "stop"];
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const choice of [{ delta }, { delta: {}, finish_reason: reason }]) {
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    }
    response.end("data: [DONE]\n\n");
  };
}

/** A script that makes these calls one after another. */
export const inTurn =
  (...calls) =>
  (results) =>
    calls.slice(results.length, results.length + 1);
