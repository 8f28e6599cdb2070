import type { Answer } from "./Answer.js";
import type { Effect } from "./Effect.js";
export type Step = {
    "state": "perform";
    effect: Effect;
    deadline_ms: number | null;
} | {
    "state": "done";
    answer: Answer;
} | {
    "state": "failed";
    message: string;
} | {
    "state": "refused";
};
