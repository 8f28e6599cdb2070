import { reply } from "./server.mjs";

export const SITE_ANSWER = "Sound the foghorn twice before leaving the quay.";

const page = (title, body) => reply(`<title>${title}</title><main><h1>${title}</h1>${body}</main>`);

/** A manual whose answer is two links from its front page, and shares no word with "mist". */
export const SITE = {
  "/v2/": page("Harbour", '<p>A manual for pilots.</p><nav><a href="toc.html">Contents</a></nav>'),
  "/v2/toc.html": page(
    "Contents",
    '<a href="signals.html">Signals</a> <a href="gone.html">Old</a>',
  ),
  "/v2/signals.html": page("Signals", `<h2 id="fog">In fog</h2><p>${SITE_ANSWER}</p>`),
};
