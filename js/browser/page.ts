// One page in a context of its own. The core answers its requests, and says when it is done.

import { setTimeout as sleep } from "node:timers/promises";
import type { CapturedPage } from "../generated/CapturedPage.js";
import type { PageActivity } from "../generated/PageActivity.js";
import type { PageRequest } from "../generated/PageRequest.js";
import type { PageResponse } from "../generated/PageResponse.js";
import type { PageText } from "../generated/PageText.js";
import type { Connection } from "./connection.js";
import { measure, serialize, shownChildren, stayOnTheWeb } from "./in-page.js";

const WORLD = "smartfetch";

/** Tall, for what a page draws only once it is in view. */
const VIEWPORT = { width: 1280, height: 4000, deviceScaleFactor: 1, mobile: false };

const MEASURE_EVERY_MS = 50;
const REQUESTS_IN_A_REPLY = 50;

/** A script that holds the page this long at its capture is stopped. */
const SCRIPT_PATIENCE_MS = 250;

/** <https://chromedevtools.github.io/devtools-protocol/tot/Fetch/#event-requestPaused> */
interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: {
    url: string;
    method: string;
    headers: Record<string, string>;
    hasPostData?: boolean;
    postDataEntries?: { bytes?: string }[];
  };
}

/** A page that is loading or has loaded. */
export class Page {
  readonly #connection: Connection;
  readonly #session: string;
  /** Also the id of its top frame. */
  readonly #target: string;
  readonly #requests: PausedRequest[] = [];
  #text: PageText | null = null;
  #failure: Error | undefined;
  #wake: (() => void) | undefined;

  private constructor(connection: Connection, session: string, target: string) {
    [this.#connection, this.#session, this.#target] = [connection, session, target];
    connection.listen(session, {
      onEvent: (method, params): void => {
        if (method === "Inspector.targetCrashed") {
          connection.endSession(session, new Error("the page crashed"));
        } else if (method === "Fetch.requestPaused") {
          this.#requests.push(params as PausedRequest);
          this.#wake?.();
        }
      },
      onEnd: (reason): void => {
        this.#failure = reason;
        this.#wake?.();
      },
    });
  }

  /** The page is closed when `signal` is aborted. */
  static async open(connection: Connection, url: string, signal: AbortSignal): Promise<Page> {
    const onClose = (close: () => void): void => {
      if (signal.aborted) close();
      signal.throwIfAborted();
      signal.addEventListener("abort", close);
    };
    const context = await connection.send<object>("Target.createBrowserContext");
    onClose(() => void connection.send("Target.disposeBrowserContext", context).catch(() => {}));
    await connection.send("Browser.setDownloadBehavior", { ...context, behavior: "deny" });
    const { targetId } = await connection.send<{ targetId: string }>("Target.createTarget", {
      ...context,
      url: "about:blank",
    });
    const { sessionId } = await connection.send<{ sessionId: string }>("Target.attachToTarget", {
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
    page.#send("Page.navigate", { url }).then(
      () => page.#keepMeasuring(),
      (error: Error) => connection.endSession(sessionId, error),
    );
    return page;
  }

  /** Waits for new requests or a new measurement. */
  async watch(): Promise<PageActivity> {
    if (!this.#failure && !this.#text && this.#requests.length === 0) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    if (this.#failure) throw this.#failure;
    const requests = this.#requests.splice(0, REQUESTS_IN_A_REPLY);
    const activity = { requests: requests.map((it) => this.#describe(it)), text: this.#text };
    this.#text = null;
    return activity;
  }

  /** With no response, the request fails. A page that was navigating then stays as it is. */
  async answer(requestId: string, response: PageResponse | null): Promise<void> {
    // The page may have given the request up, or the browser may not take one of the headers.
    const fail = (): Promise<unknown> =>
      this.#send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(() => {});
    if (!response) return void (await fail());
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

  async capture(maxBytes: number): Promise<CapturedPage> {
    await this.#stopScripts();
    const page = await this.#evaluate<ReturnType<typeof serialize>>(serialize, maxBytes);
    const html = Buffer.from(page.html);
    return { html: html.subarray(0, maxBytes), is_cut: page.is_cut || html.length > maxBytes };
  }

  /** Turning scripts off keeps new ones from starting, but one that spins has to be ended. */
  async #stopScripts(): Promise<void> {
    await this.#send("Emulation.setScriptExecutionDisabled", { value: true });
    const probe = (): Promise<unknown> =>
      this.#send("Runtime.evaluate", { expression: "0" }).catch(() => null);
    while (!(await Promise.race([probe(), sleep(SCRIPT_PATIENCE_MS)]))) {
      await this.#send("Runtime.terminateExecution");
    }
  }

  async #keepMeasuring(): Promise<void> {
    while (!this.#failure) {
      // It fails while one document replaces another.
      this.#text = await this.#evaluate<PageText>(measure).catch(() => null);
      if (this.#text) this.#wake?.();
      await sleep(MEASURE_EVERY_MS, undefined, { ref: false });
    }
  }

  async #evaluate<Result>(read: (...args: never[]) => Result, limit?: number): Promise<Result> {
    const world = await this.#send<{ executionContextId: number }>("Page.createIsolatedWorld", {
      frameId: this.#target,
      worldName: WORLD,
    });
    const { result, exceptionDetails } = await this.#send<{
      result: { value: Result };
      exceptionDetails?: object;
    }>("Runtime.evaluate", {
      expression: `(${read})(${shownChildren}, ${limit})`,
      contextId: world.executionContextId,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error("the page's content could not be read");
    return result.value;
  }

  #describe({ requestId, frameId, resourceType, request }: PausedRequest): PageRequest {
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

  #send<Result = unknown>(method: string, params = {}): Promise<Result> {
    return this.#connection.send(method, params, this.#session);
  }
}
