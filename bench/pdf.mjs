// Compares the words of PDFs with those that `pdftotext` finds. See docs/benchmarks.md.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { printTable } from "./figures.mjs";
import { ourWebfetch, serve } from "./memory-web.mjs";
import { f1, words } from "./score.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { package: { type: "string", default: "pkg" } },
});
const webfetch = await ourWebfetch(values.package, { isPaged: false });

const lines = [["file", "pages", "word F1", "seconds", "pdftotext's seconds"]];
for (const file of positionals) {
  serve(readFileSync(file), "application/pdf");
  const start = performance.now();
  const ours = await webfetch({
    url: `https://pdf.example/${lines.length}`,
    include_metadata: false,
    timeout: 120,
  });
  const middle = performance.now();
  const theirs = execFileSync("pdftotext", [file, "-"], { encoding: "utf8", maxBuffer: Infinity });
  const seconds = [middle - start, performance.now() - middle].map((ms) => (ms / 1000).toFixed(2));
  const pages = String(theirs.split("\f").length - 1);
  lines.push([basename(file), pages, f1(words(ours), words(theirs)).toFixed(3), ...seconds]);
}
printTable("PDFs", lines);
