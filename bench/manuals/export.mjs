// Writes the manuals' pages for the training tool, laid out as WCXB is.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { contentOf } from "./measure.mjs";
import { DEFAULT_FOLDER, OWN_SITES, pagesOf, readSites } from "./pages.mjs";

const [corpus, folder = DEFAULT_FOLDER] = process.argv.slice(2);
for (const part of ["html", "ground-truth"]) mkdirSync(join(corpus, part), { recursive: true });

for (const site of readSites(OWN_SITES)) {
  for (const { id, url, bytes, html } of pagesOf(site, folder)) {
    const content = contentOf(html, site);
    if (!content) continue;
    const truth = {
      url,
      // Manuals of one generator are held out together.
      site: site.generator === "its own" ? site.name : site.generator,
      _internal: { page_type: { primary: "manual" } },
      ground_truth: { main_content: content.pieces.join("\n") },
    };
    writeFileSync(join(corpus, `html/${id}.html.gz`), gzipSync(bytes));
    writeFileSync(join(corpus, `ground-truth/${id}.json`), JSON.stringify(truth));
  }
}
