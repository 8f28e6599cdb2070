// Shares one browser among the calls of a process, a few pages at a time.
import { launch } from "./process.js";
const MAX_PAGES = 3;
const IDLE_MS = 60_000;
/** By program, since two projects in one process may name different ones. */
const browsers = new Map();
const waiting = [];
let pages = 0;
let idleTimer;
/** Waits for a place, which is held until `signal` is aborted. */
export async function connect(program, signal) {
    if (pages >= MAX_PAGES) {
        await new Promise((resolve) => waiting.push(resolve));
        return connect(program, signal);
    }
    signal.throwIfAborted();
    pages++;
    clearTimeout(idleTimer);
    signal.addEventListener("abort", release);
    const forget = () => void browsers.delete(program);
    let browser = browsers.get(program);
    if (!browser) {
        browsers.set(program, (browser = launch(program, forget)));
        browser.catch(forget);
    }
    return (await browser).connection;
}
function release() {
    for (const wake of waiting.splice(0))
        wake();
    if (--pages === 0)
        idleTimer = setTimeout(stopAll, IDLE_MS).unref();
}
function stopAll() {
    for (const browser of browsers.values()) {
        browser.then((it) => it.stop()).catch(() => { });
    }
}
