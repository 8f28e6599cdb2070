// Shares one browser among the calls of a process, a few pages at a time.
import { launch } from "./process.js";
const MAX_PAGES = 3;
const IDLE_MS = 60_000;
/** By the programs to choose from, since two projects in one process may name different ones. */
const browsers = new Map();
const waiting = [];
let pages = 0;
let idleTimer;
/** Waits for a place for one page, which is held until `signal` is aborted. */
export async function reservePage(signal) {
    if (pages >= MAX_PAGES) {
        await new Promise((resolve) => waiting.push(resolve));
        return reservePage(signal);
    }
    signal.throwIfAborted();
    pages++;
    clearTimeout(idleTimer);
    signal.addEventListener("abort", release);
}
/** The browser that is running, or else the first of `programs` that starts. */
export function sharedBrowser(programs) {
    const key = programs.join("\0");
    const running = browsers.get(key);
    if (running)
        return running;
    const browser = launchFirst(programs);
    browsers.set(key, browser);
    const forget = () => void browsers.delete(key);
    browser.then(({ ended }) => ended.then(forget), forget);
    return browser;
}
async function launchFirst(programs) {
    const reasons = [];
    for (const program of programs) {
        try {
            return await launch(program);
        }
        catch (error) {
            reasons.push(`${program} did not start (${error.message})`);
        }
    }
    throw new Error(reasons.join("; "));
}
function release() {
    for (const wake of waiting.splice(0))
        wake();
    if (--pages === 0)
        idleTimer = setTimeout(stopAll, IDLE_MS).unref();
}
function stopAll() {
    for (const browser of browsers.values()) {
        browser.then(({ stop }) => stop()).catch(() => { });
    }
}
