// Prompts a model on OpenCode 1.x, in a child session that lasts for one answer.
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { settledOrLate } from "../../../runtime/timeout.js";
import { splitModelId } from "../../../tools.js";
const NAME = "smartfetch-secondary";
/** OpenCode's own stand-in for an empty answer. */
const NO_ANSWER = "No response from secondary model.";
const DELETE_TRIES = 3;
const DELETE_PAUSE_MS = 500;
const SETTLE_TIMEOUT_MS = 2000;
export class SecondaryModel {
    #sessions;
    #query;
    /** The system prompt of each of our open sessions. */
    #systems = new Map();
    #agent = {};
    constructor(sessions, directory) {
        this.#sessions = sessions;
        this.#query = directory ? { query: { directory } } : {};
    }
    /** Turning tools off by name would leave those of MCP servers on. */
    addAgent(agents) {
        const description = "Answers webfetch prompts. Not for delegation.";
        agents[NAME] = { description, mode: "primary", hidden: true, permission: { "*": "deny" } };
        this.#agent = { agent: NAME };
    }
    /** The host's own system prompt carries the user's AGENTS.md. */
    replaceSystem(sessionID, system) {
        const ours = this.#systems.get(sessionID);
        if (ours !== undefined)
            system.splice(0, system.length, ours);
    }
    async answer(task, parentID, signal) {
        const created = await this.#sessions.create({
            ...this.#query,
            body: { parentID, title: NAME },
        });
        const id = created?.data?.id;
        if (!id)
            throw failure(created?.error ?? "no session was created");
        const session = { ...this.#query, path: { id } };
        this.#systems.set(id, task.system);
        try {
            signal.throwIfAborted();
            const answer = this.#prompt(session, task);
            await Promise.race([answer, once(signal, "abort")]);
            if (!signal.aborted)
                return await answer;
            // Deleting before the prompt has settled would race the host's writes to its database.
            await settledOrLate([this.#sessions.abort(session), answer], SETTLE_TIMEOUT_MS);
            throw signal.reason;
        }
        finally {
            await this.#delete(session);
            this.#systems.delete(id);
        }
    }
    async #prompt(session, { model, system, prompt }) {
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
        if (error)
            throw failure(error);
        const texts = reply?.data?.parts?.filter(({ type }) => type === "text") ?? [];
        const answer = texts.map(({ text }) => text).join("\n");
        return answer.trim() === NO_ANSWER ? "" : answer;
    }
    async #delete(session) {
        for (let tries = 1; tries <= DELETE_TRIES; tries++) {
            const reply = await this.#sessions.delete(session).catch((error) => ({ error }));
            if (!reply?.error)
                return;
            if (tries < DELETE_TRIES)
                await setTimeout(DELETE_PAUSE_MS);
        }
    }
}
/** The rest of a provider's error may hold request headers. */
function failure(error) {
    const { data, message, name } = Object(error);
    return new Error(data?.message ??
        message ??
        name ??
        (typeof error === "string" ? error : "the host gave no reason"));
}
