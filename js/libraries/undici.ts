// By their own files, which leaves out undici's `fetch`, WebSocket, cache and mocks.

import type * as undici from "undici";
// @ts-expect-error The types describe only the package's main file.
import connect from "undici/lib/api/api-connect.js";
// @ts-expect-error The same.
import untypedAgent from "undici/lib/dispatcher/agent.js";
// @ts-expect-error The same.
import untypedProxyAgent from "undici/lib/dispatcher/proxy-agent.js";
// @ts-expect-error The same.
import untypedPool from "undici/lib/dispatcher/pool.js";

export const Agent: typeof undici.Agent = untypedAgent;
export const ProxyAgent: typeof undici.ProxyAgent = untypedProxyAgent;
export const Pool: typeof undici.Pool = untypedPool;

// The main file would add this, and a tunnel needs it.
Pool.prototype.connect = connect;
