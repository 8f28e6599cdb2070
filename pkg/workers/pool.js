// The workers that run jobs. One stays warm, and more start when slow jobs hold up the queue.
import { Worker } from "node:worker_threads";
import { compileModule } from "../runtime/modules.js";
const MAX_WORKERS = 4;
/** Heavy jobs take the most memory, and must leave workers for ordinary pages. */
const MAX_HEAVY_JOBS = 2;
const HEAVY_BODY_BYTES = 1 << 20;
/** Once every running job has taken this long, another worker starts for those that wait. */
const SLOW_MS = 25;
/** How long a worker other than the last is kept with nothing to do. */
const IDLE_MS = 250;
/** The limit of a worker's JavaScript heap. Bun ignores it. */
const MAX_HEAP_MB = 256;
/** How long a worker that has been told to end may keep the next one from taking much memory. */
const EXIT_TIMEOUT_MS = 500;
const queue = [];
const members = new Set();
/** The members that have asked for much memory, in turn. Only the first may take it. */
const growing = new Set();
let hasHadWork = false;
let queueTimer;
let idleTimer;
/** Starts what the first job will need, so that this overlaps with the wait for a response. */
export function warmWorker() {
    if (members.size > 0)
        return;
    // A failure to compile is reported by the first job that needs the module.
    compileModule("web").then(warmUp, () => { });
    addMember();
}
/** The engine keeps what it has compiled for later workers, so one warm-up is enough. */
function warmUp(module) {
    const [member] = members;
    if (hasHadWork || !member)
        return;
    hasHadWork = true;
    member.modules.add("web");
    member.worker?.postMessage({ warmUp: module }, []);
}
/** Runs a job once a worker is free and `mayStart` is true. Its body is moved to the worker. */
export async function runInWorker(order, signal, mayStart = () => true) {
    hasHadWork = true;
    const module = await compileModule(order.module);
    const isHeavy = order.module === "documents" || order.body.length > HEAVY_BODY_BYTES;
    return new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const task = { order, module, isHeavy, mayStart, resolve, reject };
        signal.addEventListener("abort", () => cancel(task), { once: true });
        queue.push(task);
        dispatch();
    });
}
function addMember() {
    const mayGrow = new Int32Array(new SharedArrayBuffer(4));
    const member = {
        mayGrow,
        isReady: false,
        modules: new Set(),
        task: undefined,
        sinceMs: performance.now(),
    };
    members.add(member);
    try {
        member.worker = new Worker(new URL("./worker.js", import.meta.url), {
            workerData: { mayGrow },
            // The host's own flags, such as --input-type, may not suit a worker.
            execArgv: [],
            resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
        })
            .on("message", (message) => receive(member, message))
            .on("error", (error) => fail(member, error.message))
            .on("exit", () => {
            fail(member, "the worker stopped");
            passTurnToGrow(member);
        });
        dispatch();
    }
    catch (error) {
        fail(member, String(error));
    }
}
/** The oldest waiting task that may start now. */
function nextTask() {
    if (queue.length === 0)
        return undefined;
    const heavyJobs = [...members].filter(({ task }) => task?.isHeavy).length;
    return queue.find((task) => (!task.isHeavy || heavyJobs < MAX_HEAVY_JOBS) && task.mayStart());
}
function dispatch() {
    for (const member of members) {
        const task = member.isReady && !member.task ? nextTask() : undefined;
        if (task) {
            queue.splice(queue.indexOf(task), 1);
            Object.assign(member, { task, sinceMs: performance.now() });
            send(member, task);
        }
        // Only work keeps the process alive.
        if (member.task || queue.length > 0)
            member.worker?.ref();
        else
            member.worker?.unref();
    }
    if (queue.length > 0) {
        const slowSinceMs = performance.now() - SLOW_MS;
        const isStuck = [...members].every(({ task, sinceMs }) => task && sinceMs <= slowSinceMs);
        if (isStuck && members.size < MAX_WORKERS && nextTask())
            addMember();
        queueTimer ??= setTimeout(() => {
            queueTimer = undefined;
            dispatch();
        }, SLOW_MS).unref();
    }
    if (members.size > 1)
        idleTimer ??= setTimeout(removeIdle, IDLE_MS).unref();
}
function send({ worker, modules }, { order, module }) {
    const request = modules.has(order.module) ? { order } : { order, module };
    modules.add(order.module);
    worker?.postMessage(request, [order.body.buffer]);
}
function receive(member, message) {
    if (!members.has(member))
        return;
    if (message === "ready") {
        member.isReady = true;
    }
    else if (message === "wants_to_grow") {
        growing.add(member);
        letFirstGrow();
    }
    else if ("trap" in message) {
        return fail(member, message.trap);
    }
    else {
        member.task?.resolve(message.output);
        Object.assign(member, { task: undefined, sinceMs: performance.now() });
        // WebAssembly memory never shrinks, so it is given back with the worker.
        if (growing.has(member))
            remove(member);
    }
    dispatch();
}
function letFirstGrow() {
    const [first] = growing;
    if (!first || !members.has(first))
        return;
    Atomics.store(first.mayGrow, 0, 1);
    Atomics.notify(first.mayGrow, 0);
}
function passTurnToGrow(member) {
    if (growing.delete(member))
        letFirstGrow();
}
function fail(member, reason) {
    if (!members.has(member))
        return;
    remove(member);
    // A worker that cannot start fails one task, so that the queue does not try for ever.
    (member.isReady ? member.task : queue.shift())?.reject(new Error(reason));
    dispatch();
}
function remove(member) {
    members.delete(member);
    member.worker?.unref();
    // It is never awaited, because on Bun it may not settle.
    void member.worker?.terminate();
    // Its memory is free only once it has exited, which Bun may not report.
    if (growing.has(member))
        setTimeout(() => passTurnToGrow(member), EXIT_TIMEOUT_MS).unref();
}
function removeIdle() {
    idleTimer = undefined;
    const idleSinceMs = performance.now() - IDLE_MS;
    for (const member of members) {
        const isIdle = member.isReady && !member.task && member.sinceMs <= idleSinceMs;
        if (isIdle && members.size > 1)
            remove(member);
    }
    dispatch();
}
function cancel(task) {
    const running = [...members].find((member) => member.task === task);
    if (running)
        return fail(running, "cancelled");
    if (queue.includes(task))
        queue.splice(queue.indexOf(task), 1);
    task.reject(new Error("cancelled"));
    dispatch();
}
