// Steps a call of the core to its end. The contract is at the top of crate/src/effect.rs.
import { instantiateCore } from "./core.js";
import { Effects } from "./effects/index.js";
import { describeTrap } from "./imports.js";
import { Interruptions, TIMED_OUT } from "./interruptions.js";
/** The `webfetch` tool apart from any host. Its calls share a cache. */
export class Driver {
    #instance;
    async run(args, caller) {
        caller.signal?.throwIfAborted();
        this.#instance ??= instantiateCore().then((core) => ({ tool: core.WebfetchHandle.create() }));
        const instance = await this.#instance;
        const json = JSON.stringify(args) ?? "";
        const call = this.#guard(instance, () => instance.tool.call(json, caller.reader));
        try {
            const step = (reply) => this.#guard(instance, () => call.step(reply, Date.now()));
            return await drive(step, caller);
        }
        finally {
            if (!instance.trap)
                call.free();
        }
    }
    #guard(instance, enter) {
        if (instance.trap)
            throw instance.trap;
        try {
            return enter();
        }
        catch (error) {
            this.#instance = undefined;
            instance.trap = new Error(`webfetch failed internally; try again: ${describeTrap(error)}`);
            throw instance.trap;
        }
    }
}
async function drive(advance, { ask, signal }) {
    const [effects, interruptions] = [new Effects(), new Interruptions(signal)];
    try {
        for (let reply;;) {
            signal?.throwIfAborted();
            const step = advance(reply);
            if (step.state === "done")
                return step.answer;
            if (step.state === "failed")
                throw new Error(step.message);
            const { effect, deadline_ms } = step;
            const work = effect.kind === "ask"
                ? ask(effect.permission).then(() => "ok")
                : effects.perform(effect);
            reply = await interruptions.race(work, deadline_ms);
            if (reply === TIMED_OUT)
                effects.stop();
        }
    }
    finally {
        interruptions.release();
        effects.stop();
    }
}
