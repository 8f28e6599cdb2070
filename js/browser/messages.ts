// The errors in a page's console. The browser stores its latest thousand messages and sends them
// when asked, so a page that logs without end costs the host nothing while it runs.

import type { PageMessage } from "../generated/PageMessage.js";
import type { ScriptPlace } from "../generated/ScriptPlace.js";

const MAX_MESSAGES_OF_A_KIND = 50;
const MAX_TEXT_LENGTH = 4000;
const MAX_FRAMES = 20;

/** The protocol counts lines and columns from 0. */
interface Frame {
  url?: string;
  lineNumber?: number;
  columnNumber?: number;
  stackTrace?: { callFrames: Frame[] };
}

/** <https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-RemoteObject> */
interface RemoteObject {
  value?: unknown;
  description?: string;
  subtype?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

type ThrownEvent = { exceptionDetails: Frame & { text: string; exception?: RemoteObject } };
type ConsoleEvent = Frame & { type: string; args: RemoteObject[] };
type LogEvent = { entry: Frame & { source: string; level: string; text: string } };

/** Adds the error that an event tells of, if it tells of one. */
export function addMessage(messages: PageMessage[], method: string, params: unknown): void {
  const message = messageOf(method, params);
  if (!message) return;
  const sameKind = messages.filter(({ kind }) => kind === message.kind);
  const isNew = sameKind.every(({ text }) => text !== message.text);
  if (isNew && sameKind.length < MAX_MESSAGES_OF_A_KIND) messages.push(message);
}

function messageOf(method: string, params: unknown): PageMessage | undefined {
  if (method === "Runtime.exceptionThrown") {
    const { exceptionDetails: details } = params as ThrownEvent;
    const text = details.exception ? textOf(details.exception) : details.text;
    return described("exception", text, details);
  }
  if (method === "Runtime.consoleAPICalled") {
    const call = params as ConsoleEvent;
    const isError = call.type === "error" || call.type === "assert";
    return isError ? described("console", formatted(call.args), call) : undefined;
  }
  if (method !== "Log.entryAdded") return undefined;
  const { entry } = params as LogEvent;
  const socket = /^WebSocket connection to '(wss?:[^']*)'/.exec(entry.text)?.[1];
  if (socket) return described("socket", socket, entry);
  // The core has failed or answered each request, and knows better than the browser what went wrong.
  const isOwnError = entry.level === "error" && entry.source !== "network";
  return isOwnError ? described("console", entry.text, entry) : undefined;
}

function described(kind: PageMessage["kind"], text: string, frame: Frame): PageMessage {
  const frames = [frame, ...(frame.stackTrace?.callFrames ?? [])].slice(0, MAX_FRAMES);
  const stack = frames.flatMap(({ url, lineNumber, columnNumber = 0 }): ScriptPlace[] =>
    url && lineNumber !== undefined && lineNumber >= 0
      ? [{ url: bounded(url), line: lineNumber + 1, column: Math.max(columnNumber, 0) + 1 }]
      : [],
  );
  return { kind, text: bounded(text), stack };
}

/** A page's strings may be of any length, and hold half of a character. */
function bounded(text: string): string {
  return Buffer.from(text.slice(0, MAX_TEXT_LENGTH)).toString();
}

/** <https://console.spec.whatwg.org/#formatter> */
function formatted(args: RemoteObject[]): string {
  const [first = "", ...rest] = args.map((arg) => textOf(arg).slice(0, MAX_TEXT_LENGTH));
  const filled = first.replace(/%[sdifoOc]/g, (mark) => {
    const value = rest.shift() ?? mark;
    return mark === "%c" ? "" : value;
  });
  return [filled, ...rest].join(" ");
}

function textOf({ value, description, subtype, preview }: RemoteObject): string {
  if (!preview || subtype === "error") return description ?? String(value);
  return `{${preview.properties.map((member) => `${member.name}: ${member.value}`).join(", ")}}`;
}
