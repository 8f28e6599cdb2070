// What the core is told of an error.

import type { Fault } from "../generated/Fault.js";

/** Node's `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export function faultOf(error: unknown): Fault {
  const isWrapper = error instanceof TypeError || error instanceof DOMException;
  if (isWrapper && error.cause instanceof Error) return faultOf(error.cause);
  const { code, message, name } = Object(error) as Record<string, unknown>;
  const kind = [code, name].find((it) => typeof it === "string") ?? "";
  return { code: /^(Type)?Error$/.test(kind) ? "" : kind, message: String(message ?? error) };
}

export function errorWithCode(code: string, message = code): Error {
  return Object.assign(new Error(message), { code });
}
