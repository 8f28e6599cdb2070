// Performs one call's commands to a browser. It is imported on first need.
import { findBrowser } from "./find.js";
import { Page } from "./page.js";
import { connect } from "./pool.js";
/** The open page of each `OpenPage` effect, by the signal that stops that effect. */
const pages = new WeakMap();
export async function openPage({ browser, url }, signal) {
    const program = findBrowser(browser);
    if (!program)
        return "no_browser";
    pages.set(signal, await Page.open(await connect(program, signal), url, signal));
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
        case "capture":
            return { captured: await page.capture(command.max_bytes) };
    }
}
