import type { Answer } from "./Answer.js";
import type { Effect } from "./Effect.js";
/**
 * Where a call stands after a step.
 */
export type Step = {
    "state": "running";
    /**
     * The effects to begin, each with its id.
     */
    start: Array<[number, Effect]>;
    /**
     * The effects to end, which then get no reply. Stopping a `Request` that has had its reply closes the response.
     */
    stop: Array<number>;
    /**
     * When to step the call again even if no reply has come.
     */
    wake_at_ms: number | null;
    /**
     * News of long work, for the user.
     */
    progress: string | null;
} | {
    "state": "done";
    /**
     * What the host is given.
     */
    answer: Answer;
} | {
    "state": "failed";
    /**
     * What the model is told.
     */
    message: string;
} | {
    "state": "refused";
};
