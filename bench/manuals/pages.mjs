// Fetches the manuals, and picks their pages.

import { execFileSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, readdirSync } from "node:fs";
import { readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/**
 * A manual, and where its generator puts the content.
 * @typedef {object} Site
 * @property {string} name
 * @property {string} generator
 * @property {string} [set]
 * @property {string} package A Debian package, or `rustup doc`.
 * @property {string} folder
 * @property {string} pages A glob.
 * @property {string} content A CSS selector, as is the next.
 * @property {string} furniture
 */

/** @typedef {{ id: string, url: string, bytes: Buffer, html: string }} ManualPage */

export const OWN_SITES = new URL("sites.json", import.meta.url);
export const DEFAULT_FOLDER = join(tmpdir(), "smartfetch-manuals");

const PAGES_PER_SITE = 20;
const [MIN_BYTES, MAX_BYTES] = [3_000, 600_000];

/** @type {(path: string | URL) => Site[]} */
export const readSites = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * @param {string} name
 * @param {string} folder Holds each package unpacked under its name. A missing one is downloaded.
 * @returns {string}
 */
export function packageRoot(name, folder) {
  if (name === "rustup doc") {
    return dirname(execFileSync("rustup", ["doc", "--path"], { encoding: "utf8" }).trim());
  }
  const root = join(folder, name);
  if (existsSync(root)) return root;
  mkdirSync(folder, { recursive: true });
  const cwd = mkdtempSync(join(folder, "download-"));
  try {
    execFileSync("apt-get", ["download", name], { cwd, stdio: ["ignore", "ignore", "inherit"] });
    execFileSync("dpkg", ["-x", readdirSync(cwd)[0], "files"], { cwd });
    renameSync(join(cwd, "files"), root);
  } finally {
    rmSync(cwd, { recursive: true });
  }
  return root;
}

/**
 * Evenly spaced pages of a manual.
 * @param {Site} site
 * @param {string} folder
 * @returns {ManualPage[]}
 */
export function pagesOf(site, folder) {
  const cwd = join(packageRoot(site.package, folder), site.folder);
  const paths = globSync(site.pages, { cwd }).filter((path) => {
    const size = statSync(join(cwd, path), { throwIfNoEntry: false })?.size ?? 0;
    return size >= MIN_BYTES && size <= MAX_BYTES;
  });
  if (paths.length === 0) throw new Error(`${site.name} has no page like ${site.pages} in ${cwd}`);
  paths.sort();
  const count = Math.min(PAGES_PER_SITE, paths.length);
  const slug = site.name.toLowerCase().replace(/\W+/g, "-");
  return Array.from({ length: count }, (_, index) => {
    const path = paths[Math.floor((index * paths.length) / count)];
    const html = readFileSync(join(cwd, path), "utf8");
    const url = new URL(path, `https://${slug}.example/`).href;
    return { id: `${slug}-${index}`, url, bytes: Buffer.from(html), html };
  });
}
