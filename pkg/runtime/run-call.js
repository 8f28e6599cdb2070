// Steps a call of the core to its end. The contract is at the top of
// crate/core/src/runtime/effect.rs.
import { setMaxListeners } from "node:events";
import { Effects } from "../effects/index.js";
import { releaseBytes } from "./bytes.js";
import { Progress } from "./progress.js";
import { inTurn } from "./yield.js";
export { createResources } from "../effects/index.js";
export { isBudgetSpent } from "./budget.js";
export async function runCall(call, adapter, resources) {
    const { signal } = adapter;
    const deliveries = [];
    let resume;
    const wake = () => resume?.();
    const alarm = new Alarm(wake);
    const progress = adapter.progress && new Progress(adapter);
    const effects = new Effects(adapter, resources, call.copyBody, (id, reply) => {
        deliveries.push([id, reply]);
        wake();
    });
    const takeStep = () => {
        signal?.throwIfAborted();
        const delivery = deliveries.shift();
        const step = call.step(delivery);
        const reply = delivery?.[1];
        if (typeof reply === "object" && "worked" in reply)
            releaseBytes(reply.worked);
        if (step.state === "done")
            return step.answer;
        if (step.state === "failed")
            throw new Error(step.message);
        if (step.state === "refused")
            throw effects.refusal;
        for (const id of step.stop)
            effects.stop(id);
        for (const [id, effect] of step.start)
            effects.start(id, effect);
        if (step.progress !== null)
            progress?.report(step.progress);
        alarm.set(step.wake_at_ms);
        return undefined;
    };
    // The calls of one turn share a signal, and past ten listeners Node warns on stderr.
    if (signal)
        setMaxListeners(0, signal);
    signal?.addEventListener("abort", wake);
    try {
        for (;;) {
            const answer = await inTurn(takeStep);
            if (answer)
                return answer;
            if (deliveries.length === 0 && !signal?.aborted) {
                await new Promise((resolve) => (resume = resolve));
            }
        }
    }
    finally {
        signal?.removeEventListener("abort", wake);
        alarm.set(null);
        progress?.end();
        await effects.stopAll();
    }
}
/** Most steps of a call name the same time, and share a timer. */
class Alarm {
    #ring;
    #timer;
    #atMs = null;
    constructor(ring) {
        this.#ring = () => {
            this.#atMs = null;
            ring();
        };
    }
    set(atMs) {
        if (atMs === this.#atMs)
            return;
        clearTimeout(this.#timer);
        this.#atMs = atMs;
        if (atMs !== null)
            this.#timer = setTimeout(this.#ring, Math.max(atMs - Date.now(), 1));
    }
}
