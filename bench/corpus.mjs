import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** For the few pages that the corpus gives no address. The training tool uses the same. */
const UNKNOWN_URL = "https://unknown.example/";

/**
 * @typedef {object} Page
 * @property {string} id
 * @property {string} type
 * @property {string} url
 * @property {Buffer} bytes
 * @property {string} html
 * @property {string} mainContent
 */

/**
 * @param {string} folder
 * @returns {string[]}
 */
export function pageIds(folder) {
  return readdirSync(join(folder, "ground-truth"))
    .map((file) => file.replace(".json", ""))
    .sort();
}

/**
 * @param {string} folder
 * @param {string} id
 * @returns {Page}
 */
export function readPage(folder, id) {
  const truth = JSON.parse(readFileSync(join(folder, `ground-truth/${id}.json`), "utf8"));
  const bytes = gunzipSync(readFileSync(join(folder, `html/${id}.html.gz`)));
  return {
    id,
    type: truth["_internal"].page_type.primary,
    url: /^https?:/.test(truth.url) ? truth.url : UNKNOWN_URL,
    bytes,
    html: bytes.toString(),
    mainContent: truth.ground_truth.main_content ?? "",
  };
}
