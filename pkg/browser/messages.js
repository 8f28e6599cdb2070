// The errors in a page's console. The browser stores its latest thousand messages and sends them
// when asked, so a page that logs without end costs the host nothing while it runs.
const MAX_MESSAGES_OF_A_KIND = 50;
const MAX_TEXT_LENGTH = 4000;
const MAX_ARGUMENTS = 6;
const MAX_FRAMES = 20;
/** The browser says this of a dialog or a pop-up that we forbid, which is no fault of the page. */
const OUR_SANDBOX = /\bsandboxed\b/;
/** The errors among a page's events, each once and up to a limit. */
export class ErrorLog {
    #errors = [];
    /** Keeps the error that an event tells of, if it tells of one. */
    add(method, params) {
        const error = errorOf(method, params);
        if (!error)
            return;
        const text = bounded(formatted(error.args));
        const sameKind = this.#errors.filter(({ kind }) => kind === error.kind);
        const isNew = error.args.some(isPlainObject) || sameKind.every((other) => other.text !== text);
        if (isNew && sameKind.length < MAX_MESSAGES_OF_A_KIND)
            this.#errors.push({ ...error, text });
    }
    /** A stored message names an object only as "Object", so its members are asked for. */
    messages(preview) {
        const previewed = (arg) => isPlainObject(arg) ? preview(arg.objectId).catch(() => arg) : arg;
        const describe = async ({ kind, args, frame }) => described(kind, formatted(await Promise.all(args.map(previewed))), frame);
        return Promise.all(this.#errors.map(describe));
    }
}
function errorOf(method, params) {
    if (method === "Runtime.exceptionThrown") {
        const { exceptionDetails: frame } = params;
        return { kind: "exception", args: [frame.exception ?? { value: frame.text }], frame };
    }
    if (method === "Runtime.consoleAPICalled") {
        const { type, args, stackTrace = { callFrames: [] } } = params;
        if (type !== "error" && type !== "assert")
            return undefined;
        return { kind: "console", args: args.slice(0, MAX_ARGUMENTS), frame: { stackTrace } };
    }
    if (method !== "Log.entryAdded")
        return undefined;
    const { entry: frame } = params;
    const socket = /^WebSocket connection to '(wss?:[^']*)'/.exec(frame.text)?.[1];
    if (socket)
        return { kind: "socket", args: [{ value: socket }], frame };
    // The core has failed or answered each request, and knows better than the browser what went wrong.
    const isOwnError = frame.level === "error" && frame.source !== "network" && !OUR_SANDBOX.test(frame.text);
    return isOwnError ? { kind: "console", args: [{ value: frame.text }], frame } : undefined;
}
function isPlainObject({ objectId, subtype, type }) {
    return objectId !== undefined && type === "object" && subtype !== "error";
}
function described(kind, text, frame) {
    const frames = [frame, ...(frame.stackTrace?.callFrames ?? [])].slice(0, MAX_FRAMES);
    const stack = frames.flatMap(({ url, lineNumber, columnNumber = 0 }) => url && lineNumber !== undefined && lineNumber >= 0
        ? [{ url: bounded(url), line: lineNumber + 1, column: Math.max(columnNumber, 0) + 1 }]
        : []);
    return { kind, text: bounded(text), stack };
}
/** A page's strings may be of any length, and hold half of a character. */
function bounded(text) {
    return Buffer.from(text.slice(0, MAX_TEXT_LENGTH)).toString();
}
/** <https://console.spec.whatwg.org/#formatter> */
function formatted(args) {
    const [first = "", ...rest] = args.map((arg) => textOf(arg).slice(0, MAX_TEXT_LENGTH));
    const filled = first.replace(/%[sdifoOc]/g, (mark) => {
        const value = rest.shift();
        if (value === undefined)
            return mark;
        return mark === "%c" ? "" : value;
    });
    return [filled, ...rest].join(" ");
}
function textOf({ value, description, subtype, preview }) {
    if (!preview || subtype === "error")
        return description ?? String(value);
    return `{${preview.properties.map((member) => `${member.name}: ${member.value}`).join(", ")}}`;
}
