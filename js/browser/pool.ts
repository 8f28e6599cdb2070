// Shares one browser among the calls of a process, a few pages at a time.

import type { Connection } from "./connection.js";
import { type BrowserProcess, launch } from "./process.js";

const MAX_PAGES = 3;
const IDLE_MS = 60_000;

/** By program, since two projects in one process may name different ones. */
const browsers = new Map<string, Promise<BrowserProcess>>();
const waiting: (() => void)[] = [];
let pages = 0;
let idleTimer: NodeJS.Timeout | undefined;

/** Waits for a place, which is held until `signal` is aborted. */
export async function connect(program: string, signal: AbortSignal): Promise<Connection> {
  if (pages >= MAX_PAGES) {
    await new Promise<void>((resolve) => waiting.push(resolve));
    return connect(program, signal);
  }
  signal.throwIfAborted();
  pages++;
  clearTimeout(idleTimer);
  signal.addEventListener("abort", release);
  const forget = (): void => void browsers.delete(program);
  let browser = browsers.get(program);
  if (!browser) {
    browsers.set(program, (browser = launch(program, forget)));
    browser.catch(forget);
  }
  return (await browser).connection;
}

function release(): void {
  for (const wake of waiting.splice(0)) wake();
  if (--pages === 0) idleTimer = setTimeout(stopAll, IDLE_MS).unref();
}

function stopAll(): void {
  for (const browser of browsers.values()) {
    browser.then((it) => it.stop()).catch(() => {});
  }
}
