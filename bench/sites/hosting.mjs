// Serves built documentation sites from a folder, by the rules of GitHub Pages.

import { readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";

/**
 * @typedef {object} Site
 * @property {string} name Its folder.
 * @property {string} base The URL of its front page.
 * @property {string} deep The path of an ordinary page of its docs.
 * @property {Record<string, string>} [aliases] Top folders that are links to others.
 * @property {string} [copies] A pattern for the URLs of its other versions and languages.
 */

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".md": "text/markdown",
  ".txt": "text/plain",
  ".xml": "application/xml",
};

/** @type {(path: string) => boolean} */
function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The path of a URL within its site, through any alias.
 * @param {Site} site
 * @param {string} url
 * @returns {string}
 */
export function pathIn(site, url) {
  const [top, ...rest] = url.slice(site.base.length).split("/");
  return [site.aliases?.[top] ?? top, ...rest].join("/");
}

/**
 * @param {string} folder
 * @param {Site[]} sites
 * @param {string} address
 * @returns {Response}
 */
export function respond(folder, sites, address) {
  const url = address.replace(/[?#].*/, "");
  const site = sites.find(({ base }) => `${url}/`.startsWith(base));
  if (site) {
    const path = join(folder, site.name, decodeURIComponent(pathIn(site, url)));
    const index = join(path, "index.html");
    const file = (url.endsWith("/") ? [index] : [path, `${path}.html`]).find(isFile);
    if (file) {
      const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
      return new Response(readFileSync(file), { headers: { "content-type": type } });
    }
    if (isFile(index)) return new Response(null, { status: 301, headers: { location: `${url}/` } });
  }
  const headers = { "content-type": "text/html" };
  return new Response("<!doctype html><title>404</title>Not found", { status: 404, headers });
}
