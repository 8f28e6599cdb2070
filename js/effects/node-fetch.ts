// Node's `fetch` has no options for a proxy, an address or an undecoded body. It takes a dispatcher,
// which sends the request, and that is where all three are arranged.

import type { Attempt, RawResponse } from "./attempt.js";
import { faultOf } from "./fault.js";

/** What Node's `fetch` hands its requests to. */
interface Dispatcher {
  dispatch(options: never, handler: never): boolean;
}

/** Takes a response from a dispatcher. Node 26 has the second method, and older ones the first. */
interface Handler {
  onHeaders?(status: number, lines: Buffer[], ...rest: unknown[]): unknown;
  onResponseStart?(
    controller: { rawHeaders?: unknown },
    status: number,
    headers: Record<string, unknown>,
    ...rest: unknown[]
  ): unknown;
}

/** This is Chrome's limit on a response's headers. Node's is 16 KiB. */
const MAX_HEADER_BYTES = 256 << 10;

/** Our own dispatchers, by the URL of their proxy. The one under `false` connects directly. */
const agents = new Map<string | false, Promise<Dispatcher>>();

export async function fetchOnNode(attempt: Attempt): Promise<RawResponse> {
  if (attempt.proxy !== undefined) return fetchWith(attempt, await agentFor(attempt.proxy));
  // A dispatcher of our own takes time to load, so Node's is used wherever it will do.
  try {
    return await fetchWith(attempt);
  } catch (error) {
    if (faultOf(error).code !== "UND_ERR_HEADERS_OVERFLOW") throw error;
    return fetchWith(attempt, await agentFor(false));
  }
}

function agentFor(proxy: string | false): Promise<Dispatcher> {
  const agent = agents.get(proxy) ?? newAgent(proxy);
  agents.set(proxy, agent);
  return agent;
}

async function newAgent(proxy: string | false): Promise<Dispatcher> {
  const { Agent, Pool, ProxyAgent } = await import("../libraries/undici.js");
  const factory = (origin: string | URL, options: object): InstanceType<typeof Pool> =>
    new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES });
  // Many proxies open tunnels to port 443 only, so plain requests are sent without one.
  return proxy
    ? new ProxyAgent({ uri: proxy, proxyTunnel: false, factory })
    : new Agent({ factory });
}

/** `fetch` is not shown the `Content-Encoding` header, so that it leaves the body alone. */
async function fetchWith(
  { url, init, pinnedUrl }: Attempt,
  agent?: Dispatcher,
): Promise<RawResponse> {
  const taken: string[] = [];
  const dispatcher = {
    dispatch(options: { headers: object }, handler: Handler): boolean {
      takeCodings(handler, taken);
      const pin = pinnedUrl && {
        origin: pinnedUrl.origin,
        headers: withHost(options.headers, new URL(url).host),
      };
      const pinned = { ...options, ...pin };
      return (agent ?? usualDispatcher(handler)).dispatch(pinned as never, handler as never);
    },
  };
  const response = await globalThis.fetch(url, { ...init, dispatcher } as RequestInit);
  if (taken.length > 0) return { response, codings: taken.join(", ") };
  // A stand-in for `fetch` either made the response, which then has no URL, or had it inflated.
  return { response, codings: response.url ? null : response.headers.get("content-encoding") };
}

/** A dispatcher takes its headers as an object, or as a list in which names and values take turns. */
function withHost(headers: object, host: string): object {
  return Array.isArray(headers) ? ["host", host, ...headers] : { host, ...headers };
}

/** Finds the dispatcher that `fetch` would have used, which the host may have set. */
function usualDispatcher(handler: Handler): Dispatcher {
  const key = Symbol.for(`undici.globalDispatcher.${handler.onHeaders ? 1 : 2}`);
  return Reflect.get(globalThis, key) as Dispatcher;
}

/** Moves the values of `Content-Encoding` to `taken` before `handler` sees them. */
function takeCodings(handler: Handler, taken: string[]): void {
  const { onHeaders, onResponseStart } = handler;
  // Names and values take turns.
  const without = (lines: Buffer[]): Buffer[] =>
    lines.filter((line, index) => {
      if (String(lines[index & ~1]).toLowerCase() !== "content-encoding") return true;
      if (index % 2 === 1) taken.push(String(line));
      return false;
    });
  if (onHeaders) {
    handler.onHeaders = function (status, lines, ...rest): unknown {
      return onHeaders.call(this, status, without(lines), ...rest);
    };
  } else if (onResponseStart) {
    handler.onResponseStart = function (controller, status, headers, ...rest): unknown {
      const { "content-encoding": codings, ...others } = headers;
      const { rawHeaders } = controller;
      if (Array.isArray(rawHeaders)) controller.rawHeaders = without(rawHeaders);
      else if (codings) taken.push(String(codings));
      return onResponseStart.call(this, controller, status, others, ...rest);
    };
  }
}
