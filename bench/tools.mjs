// The tools under test, each as a function from a page to Markdown.

import { readFileSync, writeFileSync } from "node:fs";

/** @typedef {import("./corpus.mjs").Page} Page */
/** @typedef {(page: Page) => Promise<string> | string} Tool */

/** @type {Buffer} */
let served = Buffer.alloc(0);
let runs = 0;

// Every request is answered from memory, so no tool reaches the network.
globalThis.fetch = async () =>
  new Response(served, { headers: { "content-type": "text/html; charset=utf-8" } });

const context = { ask: async () => {}, metadata() {}, abort: new AbortController().signal };

/**
 * A whole tool call. A new query string makes each one miss the tool's cache.
 * @param {{ execute(args: object, context: object): Promise<string | { output: string }> }} tool
 * @param {object} args
 * @returns {Tool}
 */
function wholeCall(tool, args) {
  return async (page) => {
    served = page.bytes;
    const url = `${page.url.split("#")[0]}${page.url.includes("?") ? "&" : "?"}run=${runs++}`;
    const result = await tool.execute({ url, ...args }, context);
    const output = typeof result === "string" ? result : result.output;
    return output.slice(output.indexOf("\n---\n") + "\n---\n".length);
  };
}

/** @type {Record<string, (packageFolder: URL) => Promise<Tool>>} */
export const TOOLS = {
  async smartfetch(packageFolder) {
    const { default: plugin } = await import(new URL("index.js", packageFolder).href);
    const hooks = await plugin.server();
    // The peers return the whole page, and none of them reads a site's other forms.
    await hooks.config({ tool_output: { max_bytes: 1 << 30, max_lines: 1 << 30 } });
    return wholeCall(hooks.tool.webfetch, { prefer_llms_txt: "never" });
  },

  async slim() {
    // Its bundle does not export the tool, and starting the whole plugin writes to the home folder.
    const bundle = new URL("node_modules/oh-my-opencode-slim/dist/index.js", import.meta.url);
    const copy = new URL("webfetch.js", bundle);
    writeFileSync(copy, `${readFileSync(bundle, "utf8")}\nexport { createWebfetchTool };\n`);
    const { createWebfetchTool } = await import(copy.href);
    const defaults = { format: "markdown", extract_main: true, include_metadata: true };
    return wholeCall(createWebfetchTool({}), { ...defaults, prefer_llms_txt: "never" });
  },

  async turndown() {
    const { default: Turndown } = await import("turndown");
    const converter = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" });
    converter.remove(["script", "style", "meta", "link"]);
    return (page) => converter.turndown(page.html);
  },

  async mdream() {
    const { htmlToMarkdown, initSync } = await import("mdream/wasm");
    const wasm = new URL("node_modules/mdream/wasm/mdream_edge_bg.wasm", import.meta.url);
    initSync({ module: readFileSync(wasm) });
    return (page) => htmlToMarkdown(page.html, { plugins: { isolateMain: true } });
  },
};
