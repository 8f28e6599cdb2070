// Compares the words of each page with those that `pdftotext` finds there.

import { execFileSync } from "node:child_process";
import { words } from "../score.mjs";

/** @typedef {{ number: number, wanted: number, missing: string[], isFlagged: boolean }} PageRecall */

/** Marks may stand inside a word, as in `V<sub>CC</sub>`. */
const MARKS = /<\/?su[bp]>|overline\(|~~|[\\`]/g;

/** @type {(text: string) => string[]} */
const plainWords = (text) => words(text.normalize("NFKC"));

/**
 * @param {string} file
 * @param {string} markdown Our result for the file.
 * @returns {PageRecall[]}
 */
export function recallByPage(file, markdown) {
  const theirs = String(execFileSync("pdftotext", [file, "-"], { maxBuffer: Infinity }));
  const ours = markdown.split(/^(?=\[Page \d+[\]:])/m).filter((page) => page.startsWith("[Page "));
  return theirs
    .split("\f")
    .slice(0, -1)
    .map((text, index) => {
      const page = ours[index] ?? "";
      const left = new Map();
      for (const word of plainWords(page.replace(MARKS, "")))
        left.set(word, (left.get(word) ?? 0) + 1);
      const wanted = plainWords(text);
      const missing = wanted.filter(
        (word) => left.set(word, (left.get(word) ?? 0) - 1).get(word) < 0,
      );
      const isFlagged = !/^\[Page \d+\]/.test(page) || page.includes("\ufffd");
      return { number: index + 1, wanted: wanted.length, missing, isFlagged };
    });
}
