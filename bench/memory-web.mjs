// Answers every request from memory, so that no tool reaches the network.

let served = { bytes: Buffer.alloc(0), type: "" };

globalThis.fetch = async () =>
  new Response(served.bytes, { headers: { "content-type": served.type } });

/**
 * @param {Buffer} bytes
 * @param {string} [type]
 * @returns {void}
 */
export function serve(bytes, type = "text/html; charset=utf-8") {
  served = { bytes, type };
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
