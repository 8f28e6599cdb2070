// Shares the host's thread: all calls together give way after a few milliseconds of work.
import { setImmediate } from "node:timers/promises";
const TURN_MS = 15;
/** The work since the event loop last ran. */
let turn;
/** What to wait for before doing more work, if this turn is used up. */
export function busyTurn() {
    turn ??= { startMs: performance.now(), ended: endTurn() };
    return isUsedUp() ? turn.ended : undefined;
}
/**
 * Does `work` in a turn that has time left. Each waiter wakes in a callback of its own, so that the
 * promises which one has started, such as a request's, have run and are counted before the next asks.
 */
export async function inTurn(work) {
    while (busyTurn())
        await setImmediate();
    return work();
}
function isUsedUp() {
    return turn !== undefined && performance.now() - turn.startMs > TURN_MS;
}
async function endTurn() {
    await setImmediate();
    // A turn that began with I/O gets here before the host's timers have run. They run before the next.
    if (isUsedUp())
        await setImmediate();
    turn = undefined;
}
