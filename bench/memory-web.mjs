// Answers every request from memory, so that no tool reaches the network.

import { setTimeout as sleep } from "node:timers/promises";

let served = { bytes: Buffer.alloc(0), type: "", delayMs: 0 };

globalThis.fetch = async () => {
  if (served.delayMs > 0) await sleep(served.delayMs);
  return new Response(served.bytes, { headers: { "content-type": served.type } });
};

/**
 * @param {Buffer} bytes
 * @param {string} [type]
 * @param {number} [delayMs]
 * @returns {void}
 */
export function serve(bytes, type = "text/html; charset=utf-8", delayMs = 0) {
  served = { bytes, type, delayMs };
}

export const context = { ask: async () => {}, metadata() {}, abort: new AbortController().signal };

/**
 * The `webfetch` of the package in this folder of the project.
 * @param {string} folder
 * @param {{ isPaged: boolean, options?: object }} settings
 * @returns {Promise<(args: object) => Promise<string>>}
 */
export async function ourWebfetch(folder, { isPaged, options }) {
  const { default: plugin } = await import(new URL(`../${folder}/index.js`, import.meta.url).href);
  const hooks = await plugin.server({}, options);
  if (!isPaged) await hooks.config({ tool_output: { max_bytes: 1 << 30, max_lines: 1 << 30 } });
  return async (args) => (await hooks.tool.webfetch.execute(args, context)).output;
}
