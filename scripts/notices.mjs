import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { outputOf } from "./run.mjs";
import { MODULES, WASM_TARGET } from "./toolchain.mjs";

/** @typedef {{ name: string, version: string, license: string, folder: string }} Crate */

const RULE = `\n${"-".repeat(72)}\n\n`;

/**
 * The crates that are linked into the core.
 * @returns {Crate[]}
 */
export function linkedCrates() {
  const modules = MODULES.map((name) => `--package=smartfetch-wasm-${name}`);
  const tree = ["tree", ...modules, "-e", "normal,no-proc-macro", "--prefix", "none"];
  const linked = outputOf("cargo", [...tree, "--target", WASM_TARGET]);
  const metadata = outputOf("cargo", [
    "metadata",
    "--format-version=1",
    "--locked",
    "--all-features",
  ]);
  if (!linked || !metadata) throw new Error("cargo could not list the core's dependencies");
  const names = new Set(linked.split("\n").map((line) => line.split(" ", 2).join(" ")));
  /** @type {(Crate & { source: string | null, manifest_path: string })[]} */
  const packages = JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version, source }) => source && names.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

/**
 * The licence texts that have to travel with the compiled core, each given once.
 * @param {Crate[]} crates
 * @returns {string}
 */
export function licenceTexts(crates) {
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, version, license, folder } of crates) {
    const files = readdirSync(folder).filter((file) => /^(licen[sc]e|copying)/i.test(file));
    // Where a crate offers a choice, we take MIT.
    const offersMit = files.some((file) => /mit/i.test(file));
    const chosen = files.filter((file) => !(offersMit && /apache/i.test(file))).sort();
    const text = chosen.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n");
    users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...users].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`);
  return sections.join(RULE).replaceAll("\r", "");
}

/**
 * The licence texts of pdf.js, of the decoders within it, and of its character maps.
 * @param {string} folder
 * @returns {string}
 */
export function pdfLicenceTexts(folder) {
  const decoders = readdirSync(join(folder, "wasm")).filter((file) => file.startsWith("LICENSE"));
  const files = ["LICENSE", "cmaps/LICENSE", ...decoders.sort().map((file) => `wasm/${file}`)];
  const section = (/** @type {string} */ file) =>
    `${RULE}pdfjs-dist: ${file}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
  return files.map(section).join("").replaceAll("\r", "");
}

/**
 * The licence texts of bundled npm packages.
 * @param {string[]} folders
 * @returns {string}
 */
export function libraryLicenceTexts(folders) {
  return folders.map(libraryLicenceText).join("").replaceAll("\r", "");
}

/** @type {(folder: string) => string} */
function libraryLicenceText(folder) {
  const read = (/** @type {string} */ file) => readFileSync(join(folder, file), "utf8").trim();
  const { name, version, license } = JSON.parse(read("package.json"));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file`);
  return `${RULE}${name} ${version} (${license})\n\n${files.sort().map(read).join("\n\n")}\n`;
}
