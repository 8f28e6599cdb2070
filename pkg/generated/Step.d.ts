import type { Answer } from "./Answer.js";
import type { Effect } from "./Effect.js";
/**
 * Where a call stands after a step.
 */
export type Step = {
    "state": "running";
    start: Array<[number, Effect]>;
    /**
     * These get no reply. Stopping a `Request` that has had its reply closes the response.
     */
    stop: Array<number>;
    wake_at_ms: number | null;
    /**
     * News of long work, for the user.
     */
    progress: string | null;
} | {
    "state": "done";
    answer: Answer;
} | {
    "state": "failed";
    message: string;
} | {
    "state": "refused";
};
