// An MCP server on stdio, with one tool.

import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const results = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "stand-in", version: "1" },
    },
    "tools/list": {
      tools: [{ name: "mcp_probe", description: "Does nothing", inputSchema: { type: "object" } }],
    },
  };
  const answer =
    method in results
      ? { result: results[method] }
      : { error: { code: -32601, message: "No such method" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
