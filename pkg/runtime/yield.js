// Shares the host's thread: all calls together give way after a few milliseconds of work.
import { setImmediate } from "node:timers/promises";
const TURN_MS = 15;
/** The work since the event loop last ran. */
let turn;
/** What to wait for before doing more work, if this turn is used up. */
export function busyTurn() {
    turn ??= { startMs: performance.now(), ended: setImmediate().then(() => (turn = undefined)) };
    return performance.now() - turn.startMs > TURN_MS ? turn.ended : undefined;
}
