// Steps a call of the core to its end. The contract is at the top of crate/src/effect.rs.
import { Effects } from "./effects/index.js";
import { Interruptions, TIMED_OUT } from "./interruptions.js";
import { busyTurn } from "./turns.js";
export async function drive(advance, caller, directory) {
    const [{ signal }, effects] = [caller, new Effects(caller, directory)];
    const interruptions = new Interruptions(signal);
    try {
        for (let reply;;) {
            for (let turn = busyTurn(); turn; turn = busyTurn())
                await turn;
            signal?.throwIfAborted();
            const step = advance(reply);
            if (step.state === "done")
                return step.answer;
            if (step.state === "failed")
                throw new Error(step.message);
            if (step.state === "refused")
                throw effects.refusal;
            reply = await interruptions.race(effects.perform(step.effect), step.deadline_ms);
            if (reply === TIMED_OUT)
                effects.stop();
        }
    }
    finally {
        interruptions.release();
        effects.stop();
        await effects.cleanedUp();
    }
}
