// The tools under test, each as a function from a page to Markdown.

import { readFileSync, writeFileSync } from "node:fs";
import { context, ourWebfetch, serve } from "./memory-web.mjs";

/** @typedef {import("./corpus.mjs").Page} Page */
/** @typedef {(page: Page) => Promise<string> | string} Tool */

/** The tags that mdream's `minimal` preset drops. Its WASM entry does not resolve presets. */
const MDREAM_FURNITURE =
  "form fieldset object embed footer aside iframe input textarea select button nav";

let runs = 0;

/**
 * A whole tool call. A new query string makes each one miss the tool's cache.
 * @param {(args: object) => Promise<string>} webfetch
 * @returns {Tool}
 */
function wholeCall(webfetch) {
  return async (page) => {
    serve(page.bytes);
    const url = `${page.url.split("#")[0]}${page.url.includes("?") ? "&" : "?"}run=${runs++}`;
    const output = await webfetch({ url, prefer_llms_txt: "never" });
    return output.slice(output.indexOf("\n---\n") + "\n---\n".length);
  };
}

/** @type {Record<string, (packageFolder: string) => Promise<Tool>>} */
export const TOOLS = {
  async smartfetch(packageFolder) {
    // The peers return the whole page.
    return wholeCall(await ourWebfetch(packageFolder, { isPaged: false }));
  },

  async slim() {
    // Its bundle does not export the tool, and starting the whole plugin writes to the home folder.
    const bundle = new URL("node_modules/oh-my-opencode-slim/dist/index.js", import.meta.url);
    const copy = new URL("webfetch.js", bundle);
    writeFileSync(copy, `${readFileSync(bundle, "utf8")}\nexport { createWebfetchTool };\n`);
    const { createWebfetchTool } = await import(copy.href);
    const defaults = { format: "markdown", extract_main: true, include_metadata: true };
    const tool = createWebfetchTool({});
    return wholeCall((args) => tool.execute({ ...defaults, ...args }, context));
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
    const plugins = { isolateMain: true, filter: { exclude: MDREAM_FURNITURE.split(" ") } };
    return (page) => htmlToMarkdown(page.html, { plugins });
  },
};
