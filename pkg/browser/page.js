// One page in a context of its own. The core answers its requests, and says when it is done.
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { ErrorLog } from "./messages.js";
import { RequestQueue } from "./requests.js";
/** The name of our isolated world, and of the global in it that holds the functions of `in-page`. */
const WORLD = "smartfetch";
/** The window is tall, for what a page draws only once it is in view. */
const VIEWPORT = { width: 1280, height: 4000, deviceScaleFactor: 1, mobile: false };
const MEASURE_EVERY_MS = 50;
const REQUESTS_IN_A_REPLY = 50;
/** The browser escapes a character in up to 6 bytes, and each part has to fit into a message. */
const CAPTURE_PART_LENGTH = 1 << 19;
/** A script that holds the page this long at its capture is stopped. */
const SCRIPT_TIMEOUT_MS = 250;
let inPageScript;
/** A page that is loading or has loaded. */
export class Page {
    #browser;
    #session;
    /** The id of the page, which is also that of its top frame. */
    #target;
    #requests;
    #errors = new ErrorLog();
    #text = null;
    #workMs = 0;
    #isCaptured = false;
    #failure;
    #wake;
    constructor(browser, session, target) {
        [this.#browser, this.#session, this.#target] = [browser, session, target];
        this.#requests = new RequestQueue(target);
        browser.connection.listen(session, {
            onEvent: (method, params, bytes) => {
                if (method === "Inspector.targetCrashed") {
                    browser.connection.endSession(session, browser.watchdog.reasonForCrash());
                }
                else if (method !== "Fetch.requestPaused") {
                    this.#errors.add(method, params);
                }
                else if (!this.#isCaptured) {
                    this.#requests.add(params, bytes);
                    this.#wake?.();
                }
            },
            onOversizedEvent: (method, start) => {
                if (method === "Fetch.requestPaused")
                    this.#requests.addOversized(start);
                this.#wake?.();
            },
            onEnd: (reason) => {
                this.#failure = reason;
                this.#wake?.();
            },
        });
    }
    /** The page is closed when `signal` is aborted. */
    static async open(browser, url, signal) {
        const { connection } = browser;
        const onClose = (close) => {
            if (signal.aborted)
                close();
            signal.throwIfAborted();
            signal.addEventListener("abort", close);
        };
        onClose(browser.watchdog.watch());
        const source = await (inPageScript ??= readFile(new URL("in-page.js", import.meta.url), "utf8"));
        const context = await connection.send("Target.createBrowserContext");
        onClose(() => void connection.send("Target.disposeBrowserContext", context).catch(() => { }));
        await connection.send("Browser.setDownloadBehavior", { ...context, behavior: "deny" });
        const { targetId } = await connection.send("Target.createTarget", {
            ...context,
            url: "about:blank",
        });
        const { sessionId } = await connection.send("Target.attachToTarget", {
            targetId,
            flatten: true,
        });
        const page = new Page(browser, sessionId, targetId);
        onClose(() => connection.endSession(sessionId, new Error("the page was closed")));
        await Promise.all([
            page.#send("Fetch.enable"),
            page.#send("Page.enable"),
            page.#send("Performance.enable"),
            page.#send("Emulation.setDeviceMetricsOverride", VIEWPORT),
            page.#send("Page.addScriptToEvaluateOnNewDocument", { source, worldName: WORLD }),
        ]);
        // Its reply waits for the document, which the core has yet to send.
        page.#send("Page.navigate", { url }).then(() => page.#keepMeasuring(), (error) => connection.endSession(sessionId, error));
        return page;
    }
    /** Waits for new requests or a new measurement. */
    async watch() {
        if (!this.#failure && !this.#text && this.#requests.isEmpty) {
            await new Promise((resolve) => (this.#wake = resolve));
        }
        if (this.#failure)
            throw this.#failure;
        const text = this.#text;
        this.#text = null;
        return { requests: this.#requests.take(REQUESTS_IN_A_REPLY), text, work_ms: this.#workMs };
    }
    /** With no response, the request fails. A page that was navigating then stays as it is. */
    async answer(requestId, response) {
        // The page may have given the request up, or the browser may not take one of the headers.
        const fail = () => this.#send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(() => { });
        if (!response)
            return void (await fail());
        const head = {
            requestId,
            responseCode: response.status,
            // The browser knows no phrase for some codes, and wants one.
            responsePhrase: "OK",
            responseHeaders: response.headers.map(([name, value]) => ({ name, value })),
        };
        await this.#send("Fetch.fulfillRequest", head, response.body).catch(fail);
    }
    /** A step fails if the page leaves its document meanwhile. What is left is said at the capture. */
    explore() {
        return this.#call("explore").catch(() => "done");
    }
    async capture(maxBytes) {
        this.#isCaptured = true;
        await this.#stopScripts();
        const gaps = await this.#call("capture", maxBytes);
        const parts = [];
        let bytes = 0;
        for (let part; bytes <= maxBytes && (part = await this.#call("nextPart", CAPTURE_PART_LENGTH));) {
            parts.push(Buffer.from(part));
            bytes += parts.at(-1).length;
        }
        // Each of these sends the messages that it has stored before it replies.
        await Promise.all([this.#send("Runtime.enable"), this.#send("Log.enable")]);
        const html = Buffer.concat(parts, Math.min(bytes, maxBytes));
        const messages = await this.#errors.messages((objectId) => this.#preview(objectId));
        return { html, is_cut: bytes > maxBytes, gaps, messages };
    }
    async #preview(objectId) {
        const call = {
            objectId,
            functionDeclaration: "function () { return this }",
            generatePreview: true,
        };
        return (await this.#send("Runtime.callFunctionOn", call)).result;
    }
    /** Turning scripts off keeps new ones from starting, but one that spins has to be ended. */
    async #stopScripts() {
        await this.#send("Emulation.setScriptExecutionDisabled", { value: true });
        const probe = () => this.#send("Runtime.evaluate", { expression: "0" }).catch(() => null);
        while (!(await Promise.race([probe(), sleep(SCRIPT_TIMEOUT_MS)]))) {
            await this.#send("Runtime.terminateExecution");
        }
    }
    async #keepMeasuring() {
        while (!this.#failure && !this.#isCaptured) {
            try {
                const text = await this.#call("measure");
                this.#workMs = await this.#readWorkMs();
                this.#text = text;
                this.#wake?.();
            }
            catch {
                // It fails while one document replaces another.
            }
            await sleep(MEASURE_EVERY_MS, undefined, { ref: false });
        }
    }
    /** How long the page's thread has worked, apart from what we had it do. */
    async #readWorkMs() {
        const { metrics } = await this.#send("Performance.getMetrics");
        const seconds = (name) => metrics.find((metric) => metric.name === name)?.value ?? 0;
        return (seconds("TaskDuration") - seconds("DevToolsCommandDuration")) * 1000;
    }
    async #call(name, ...args) {
        const world = await this.#send("Page.createIsolatedWorld", {
            frameId: this.#target,
            worldName: WORLD,
        });
        const { result, exceptionDetails } = await this.#send("Runtime.evaluate", {
            expression: `${WORLD}.${name}(${args})`,
            contextId: world.executionContextId,
            returnByValue: true,
            awaitPromise: true,
        });
        if (exceptionDetails)
            throw new Error("the page's content could not be read");
        return result.value;
    }
    #send(method, params = {}, body) {
        return this.#browser.connection.send(method, params, this.#session, body);
    }
}
