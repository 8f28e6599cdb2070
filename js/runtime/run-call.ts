// Steps a call of the core to its end. The contract is at the top of crate/src/effect.rs.

import { Effects, type HostEffects } from "./effects/index.js";
import type { Answer } from "./generated/Answer.js";
import type { Reader } from "./generated/Reader.js";
import type { Reply } from "./generated/Reply.js";
import type { Step } from "./generated/Step.js";
import { Interruptions, TIMED_OUT } from "./interruptions.js";
import { busyTurn } from "./turns.js";

export interface Caller extends HostEffects {
  signal?: AbortSignal | undefined;
  reader: Reader;
}

export async function drive(
  advance: (reply?: Reply) => Step,
  caller: Caller,
  directory: string,
): Promise<Answer> {
  const [{ signal }, effects] = [caller, new Effects(caller, directory)];
  const interruptions = new Interruptions(signal);
  try {
    for (let reply: Reply | undefined; ;) {
      for (let turn = busyTurn(); turn; turn = busyTurn()) await turn;
      signal?.throwIfAborted();
      const step = advance(reply);
      if (step.state === "done") return step.answer;
      if (step.state === "failed") throw new Error(step.message);
      if (step.state === "refused") throw effects.refusal;
      reply = await interruptions.race(effects.perform(step.effect), step.deadline_ms);
      if (reply === TIMED_OUT) effects.stop();
    }
  } finally {
    interruptions.release();
    effects.stop();
    await effects.cleanedUp();
  }
}
