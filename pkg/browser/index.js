// Performs one call's commands to a browser. It is imported on first need.
import { findBrowsers } from "./find.js";
import { Page } from "./page.js";
import { reservePage, sharedBrowser } from "./pool.js";
/** The open page of each `OpenPage` effect, by the signal that stops that effect. */
const pages = new WeakMap();
export async function openPage({ browser, url }, signal) {
    const programs = findBrowsers(browser);
    if (programs.length === 0)
        return "no_browser";
    await reservePage(signal);
    const first = await sharedBrowser(programs);
    const page = await Page.open(first, url, signal).catch(async (error) => {
        signal.throwIfAborted();
        // A browser that froze while it was idle shows that only now, and has been ended for it.
        const next = await sharedBrowser(programs);
        if (next === first)
            throw error;
        return Page.open(next, url, signal);
    });
    pages.set(signal, page);
    return "ok";
}
export async function commandPage(command, signal) {
    const page = signal && pages.get(signal);
    if (!page)
        throw new Error("the page is closed");
    switch (command.kind) {
        case "watch":
            return { activity: await page.watch() };
        case "answer":
            await page.answer(command.request, command.response);
            return "ok";
        case "explore":
            return { explored: await page.explore() };
        case "capture":
            return { captured: await page.capture(command.max_bytes) };
    }
}
