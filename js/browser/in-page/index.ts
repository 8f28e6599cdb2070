// What runs inside each page. The build bundles this folder into one script, which the browser runs
// in an isolated world, where the page's own scripts cannot replace what it calls.

import type { Exploration } from "../../generated/Exploration.js";
import type { PageGaps } from "../../generated/PageGaps.js";
import { Explorer } from "./explore.js";

export { measure } from "./measure.js";

const explorer = new Explorer();
let captured = "";

/** Takes one step of scrolling through the page and opening what is closed. */
export function explore(): Promise<Exploration> {
  return explorer.step();
}

/** Writes the page as HTML of about `maxLength` characters at most, for `nextPart` to hand over. */
export function capture(maxLength: number): PageGaps {
  const { html, gaps } = explorer.capture(maxLength);
  captured = html;
  return gaps;
}

/** Takes the next characters of the capture. An empty part is the end. */
export function nextPart(maxLength: number): string {
  const splitsPair = (captured.codePointAt(maxLength - 1) ?? 0) > 0xffff;
  const part = captured.slice(0, splitsPair ? maxLength - 1 : maxLength);
  captured = captured.slice(part.length);
  return part;
}

const { navigation } = globalThis as { navigation?: EventTarget };
navigation?.addEventListener("navigate", (event) => {
  const { url } = (event as Event & { destination: { url: string } }).destination;
  // A `mailto:` or an app's own scheme makes no request, and would start another program.
  if (explorer.hasClicked || !/^(https?|about|blob):/.test(url)) event.preventDefault();
});
addEventListener("submit", (event) => explorer.hasClicked && event.preventDefault(), true);
