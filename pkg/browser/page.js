// One page in a context of its own. The core answers its requests, and says when it is done.
import { setTimeout as sleep } from "node:timers/promises";
import { measure, serialize, shownChildren, stayOnTheWeb } from "./in-page.js";
const WORLD = "smartfetch";
/** Tall, for what a page draws only once it is in view. */
const VIEWPORT = { width: 1280, height: 4000, deviceScaleFactor: 1, mobile: false };
const MEASURE_EVERY_MS = 50;
const REQUESTS_IN_A_REPLY = 50;
/** A script that holds the page this long at its capture is stopped. */
const SCRIPT_PATIENCE_MS = 250;
/** A page that is loading or has loaded. */
export class Page {
    #connection;
    #session;
    /** Also the id of its top frame. */
    #target;
    #requests = [];
    #text = null;
    #failure;
    #wake;
    constructor(connection, session, target) {
        [this.#connection, this.#session, this.#target] = [connection, session, target];
        connection.listen(session, {
            onEvent: (method, params) => {
                if (method === "Inspector.targetCrashed") {
                    connection.endSession(session, new Error("the page crashed"));
                }
                else if (method === "Fetch.requestPaused") {
                    this.#requests.push(params);
                    this.#wake?.();
                }
            },
            onEnd: (reason) => {
                this.#failure = reason;
                this.#wake?.();
            },
        });
    }
    /** The page is closed when `signal` is aborted. */
    static async open(connection, url, signal) {
        const onClose = (close) => {
            if (signal.aborted)
                close();
            signal.throwIfAborted();
            signal.addEventListener("abort", close);
        };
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
        const page = new Page(connection, sessionId, targetId);
        onClose(() => connection.endSession(sessionId, new Error("the page was closed")));
        await Promise.all([
            page.#send("Fetch.enable"),
            page.#send("Page.enable"),
            page.#send("Emulation.setDeviceMetricsOverride", VIEWPORT),
            page.#send("Page.addScriptToEvaluateOnNewDocument", {
                source: `(${stayOnTheWeb})()`,
                worldName: WORLD,
            }),
        ]);
        // Its reply waits for the document, which the core has yet to send.
        page.#send("Page.navigate", { url }).then(() => page.#keepMeasuring(), (error) => connection.endSession(sessionId, error));
        return page;
    }
    /** Waits for new requests or a new measurement. */
    async watch() {
        if (!this.#failure && !this.#text && this.#requests.length === 0) {
            await new Promise((resolve) => (this.#wake = resolve));
        }
        if (this.#failure)
            throw this.#failure;
        const requests = this.#requests.splice(0, REQUESTS_IN_A_REPLY);
        const activity = { requests: requests.map((it) => this.#describe(it)), text: this.#text };
        this.#text = null;
        return activity;
    }
    /** With no response, the request fails. A page that was navigating then stays as it is. */
    async answer(requestId, response) {
        // The page may have given the request up, or the browser may not take one of the headers.
        const fail = () => this.#send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(() => { });
        if (!response)
            return void (await fail());
        const { status, headers, body } = response;
        await this.#send("Fetch.fulfillRequest", {
            requestId,
            responseCode: status,
            // The browser knows no phrase for some codes, and wants one.
            responsePhrase: "OK",
            responseHeaders: headers.map(([name, value]) => ({ name, value })),
            body: Buffer.from(body.buffer, body.byteOffset, body.length).toString("base64"),
        }).catch(fail);
    }
    async capture(maxBytes) {
        await this.#stopScripts();
        const page = await this.#evaluate(serialize, maxBytes);
        const html = Buffer.from(page.html);
        return { html: html.subarray(0, maxBytes), is_cut: page.is_cut || html.length > maxBytes };
    }
    /** Turning scripts off keeps new ones from starting, but one that spins has to be ended. */
    async #stopScripts() {
        await this.#send("Emulation.setScriptExecutionDisabled", { value: true });
        const probe = () => this.#send("Runtime.evaluate", { expression: "0" }).catch(() => null);
        while (!(await Promise.race([probe(), sleep(SCRIPT_PATIENCE_MS)]))) {
            await this.#send("Runtime.terminateExecution");
        }
    }
    async #keepMeasuring() {
        while (!this.#failure) {
            // It fails while one document replaces another.
            this.#text = await this.#evaluate(measure).catch(() => null);
            if (this.#text)
                this.#wake?.();
            await sleep(MEASURE_EVERY_MS, undefined, { ref: false });
        }
    }
    async #evaluate(read, limit) {
        const world = await this.#send("Page.createIsolatedWorld", {
            frameId: this.#target,
            worldName: WORLD,
        });
        const { result, exceptionDetails } = await this.#send("Runtime.evaluate", {
            expression: `(${read})(${shownChildren}, ${limit})`,
            contextId: world.executionContextId,
            returnByValue: true,
        });
        if (exceptionDetails)
            throw new Error("the page's content could not be read");
        return result.value;
    }
    #describe({ requestId, frameId, resourceType, request }) {
        const { url, method, headers, hasPostData, postDataEntries: parts = [] } = request;
        // The browser leaves out a file's or a stream's bytes.
        const isWhole = !hasPostData || (parts.length > 0 && parts.every((it) => "bytes" in it));
        return {
            id: requestId,
            url,
            method,
            headers: Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]),
            body: isWhole
                ? Buffer.concat(parts.map((it) => Buffer.from(it.bytes ?? "", "base64")))
                : null,
            resource_type: resourceType,
            is_top_frame: frameId === this.#target,
        };
    }
    #send(method, params = {}) {
        return this.#connection.send(method, params, this.#session);
    }
}
