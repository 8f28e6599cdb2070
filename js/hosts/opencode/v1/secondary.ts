// Prompts a model on OpenCode 1.x, in a child session that lasts for one answer.

import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { ModelTask } from "../../../generated/ModelTask.js";
import { settledOrLate } from "../../../runtime/timeout.js";
import { splitModelId } from "../../../tools.js";

const NAME = "smartfetch-secondary";

/** OpenCode's own stand-in for an empty answer. */
const NO_ANSWER = "No response from secondary model.";

const DELETE_TRIES = 3;
const DELETE_PAUSE_MS = 500;
const SETTLE_TIMEOUT_MS = 2000;

/** The client does not throw: a failure is in `error`. */
type Method<Data> = (request: object) => Promise<{ data?: Data; error?: unknown } | undefined>;

export interface SessionApi {
  create: Method<{ id?: string }>;
  prompt: Method<{ info?: { error?: unknown }; parts?: { type: string; text?: string }[] }>;
  abort: Method<unknown>;
  delete: Method<unknown>;
}

export class SecondaryModel {
  readonly #sessions: SessionApi;
  readonly #query: object;
  /** The system prompt of each of our open sessions. */
  readonly #systems = new Map<string | undefined, string>();
  #agent: { agent?: string } = {};

  constructor(sessions: SessionApi, directory: string | undefined) {
    this.#sessions = sessions;
    this.#query = directory ? { query: { directory } } : {};
  }

  /** Turning tools off by name would leave those of MCP servers on. */
  addAgent(agents: Record<string, unknown>): void {
    const description = "Answers webfetch prompts. Not for delegation.";
    agents[NAME] = { description, mode: "primary", hidden: true, permission: { "*": "deny" } };
    this.#agent = { agent: NAME };
  }

  /** The host's own system prompt carries the user's AGENTS.md. */
  replaceSystem(sessionID: string | undefined, system: string[]): void {
    const ours = this.#systems.get(sessionID);
    if (ours !== undefined) system.splice(0, system.length, ours);
  }

  async answer(
    task: ModelTask,
    parentID: string | undefined,
    signal: AbortSignal,
  ): Promise<string> {
    const created = await this.#sessions.create({
      ...this.#query,
      body: { parentID, title: NAME },
    });
    const id = created?.data?.id;
    if (!id) throw failure(created?.error ?? "no session was created");
    const session = { ...this.#query, path: { id } };
    this.#systems.set(id, task.system);
    try {
      signal.throwIfAborted();
      const answer = this.#prompt(session, task);
      await Promise.race([answer, once(signal, "abort")]);
      if (!signal.aborted) return await answer;
      // Deleting before the prompt has settled would race the host's writes to its database.
      await settledOrLate([this.#sessions.abort(session), answer], SETTLE_TIMEOUT_MS);
      throw signal.reason;
    } finally {
      await this.#delete(session);
      this.#systems.delete(id);
    }
  }

  async #prompt(session: object, { model, system, prompt }: ModelTask): Promise<string> {
    const [providerID, modelID] = splitModelId(model.id);
    const body = {
      ...this.#agent,
      model: { providerID, modelID },
      ...(model.variant && { variant: model.variant }),
      system,
      tools: { "*": false },
      parts: [{ type: "text", text: prompt }],
    };
    const reply = await this.#sessions.prompt({ ...session, body });
    const error = reply?.error ?? reply?.data?.info?.error;
    if (error) throw failure(error);
    const texts = reply?.data?.parts?.filter(({ type }) => type === "text") ?? [];
    const answer = texts.map(({ text }) => text).join("\n");
    return answer.trim() === NO_ANSWER ? "" : answer;
  }

  async #delete(session: object): Promise<void> {
    for (let tries = 1; tries <= DELETE_TRIES; tries++) {
      const reply = await this.#sessions.delete(session).catch((error: unknown) => ({ error }));
      if (!reply?.error) return;
      if (tries < DELETE_TRIES) await setTimeout(DELETE_PAUSE_MS);
    }
  }
}

/** The rest of a provider's error may hold request headers. */
function failure(error: unknown): Error {
  const { data, message, name } = Object(error) as {
    data?: { message?: string };
    message?: string;
    name?: string;
  };
  return new Error(
    data?.message ??
      message ??
      name ??
      (typeof error === "string" ? error : "the host gave no reason"),
  );
}
