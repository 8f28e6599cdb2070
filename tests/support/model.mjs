import { text } from "node:stream/consumers";

/**
 * A handler for OpenAI-style chat requests. It calls `webfetch` once with each of `calls`, but only
 * if it is offered a tool with our description, and records what it was sent in `seen`.
 */
export function scriptedModel(description, calls, seen) {
  return async (request, response) => {
    const { tools = [], messages } = JSON.parse(await text(request));
    const offered = tools.find((tool) => tool.function.name === "webfetch")?.function;
    const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    if (offered) Object.assign(seen, { offered, results, messages });
    const args = offered?.description.includes(description) && calls[results.length];
    const call = { name: "webfetch", arguments: JSON.stringify(args) };
    const delta = args
      ? {
          tool_calls: [{ index: 0, id: `call${results.length}`, type: "function", function: call }],
        }
      : { content: "Done" };
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const choice of [{ delta }, { delta: {}, finish_reason: args ? "tool_calls" : "stop" }]) {
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
    }
    response.end("data: [DONE]\n\n");
  };
}
