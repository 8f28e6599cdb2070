import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { findBrowsers } from "../../build/pkg/browser/find.js";
import { reply } from "./server.mjs";

export const [BROWSER] = findBrowsers();

/** `npm test` says when these are skipped, and with `--no-skips` does not get this far. */
export const browserTest = BROWSER && process.platform === "linux" ? test : test.skip;

/** A cold start on a busy machine can take much of the usual 30 s. */
export const PATIENT = { timeout: 120 };

export const SENTENCE =
  "The sea leaves the bay twice a day, and for a few hours one can walk across it.";

/** An empty page with this script, which may `show` HTML. */
export const shell = (script, headers) =>
  reply(
    `<!doctype html><meta charset="utf-8"><title>App</title><div id="root"></div>
<script type="module">
const show = (html) => document.querySelector("#root").insertAdjacentHTML("beforeend", html);
${script}
</script>`,
    "text/html",
    headers,
  );

export const SMALL_APP = shell(`show("<h1>Tides</h1><p>${SENTENCE}")`);

/** A program in `folder` that becomes the browser, and notes each start. */
export function watchedBrowser(folder) {
  const [program, log] = [join(folder, "browser"), join(folder, "starts")];
  const script = `#!/bin/sh\necho "$$ $*" >> '${log}'\nexec '${BROWSER}' "$@"\n`;
  writeFileSync(program, script, { mode: 0o755 });
  const lines = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  const starts = () =>
    lines().map((line) => ({
      pid: Number.parseInt(line),
      flags: line,
      profile: /--user-data-dir=(\S+)/.exec(line)[1],
    }));
  return { program, starts };
}

/** Whether any process of the browser's group runs. A zombie does not. */
export function isRunning({ pid }) {
  return readdirSync("/proc").some((name) => {
    try {
      const stat = readFileSync(`/proc/${Number(name)}/stat`, "utf8");
      const [state, , group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return Number(group) === pid && state !== "Z";
    } catch {
      return false;
    }
  });
}

/** Waits for `isDone`, and gives up only after far longer than any machine needs. */
export async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    if (tries === 1000) throw new Error(`This did not come true: ${isDone}`);
    await sleep(50);
  }
}
