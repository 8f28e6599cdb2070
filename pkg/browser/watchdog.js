// Ends a browser that has stopped answering, and a page that takes too much memory.
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
/** The limit is for all of the browser's processes. Its own limit on a heap leaves out arrays. */
const MAX_MEMORY_MIB = 1536;
/** Only Linux tells a process's size without a program being started for it. */
const CHECK_EVERY_MS = process.platform === "linux" ? 100 : 500;
/** A browser that says nothing for this long has frozen, unless it is decoding large bodies. */
const MAX_SILENCE_MS = 5000;
const SILENCE_PER_MIB_MS = 1000;
/** Checks on one browser while it has pages, or owes an answer. */
export class Watchdog {
    #connection;
    #processGroup;
    #processes = [];
    #pages = 0;
    #timer;
    #isAsking = false;
    #isMeasuring = false;
    #chunksReceived = 0;
    #silentChecks = 0;
    /** The processes that were ended for their size. */
    #ended = new Set();
    #unreportedEnds = 0;
    constructor(connection, processGroup) {
        [this.#connection, this.#processGroup] = [connection, processGroup];
    }
    /** Starts to watch for one page, and returns the function that ends that. */
    watch() {
        this.#pages++;
        this.#timer ??= setInterval(() => this.#check(), CHECK_EVERY_MS).unref();
        return () => void this.#pages--;
    }
    /** Why a page's process has just ended. */
    reasonForCrash() {
        if (this.#unreportedEnds === 0)
            return new Error("the page crashed");
        this.#unreportedEnds--;
        return new Error(`the page took the browser past ${MAX_MEMORY_MIB} MiB of memory`);
    }
    #check() {
        if (this.#pages === 0 && !this.#isAsking) {
            clearInterval(this.#timer);
            this.#timer = undefined;
            return;
        }
        const { chunksReceived, pendingBodyBytes } = this.#connection;
        this.#silentChecks = chunksReceived === this.#chunksReceived ? this.#silentChecks + 1 : 0;
        this.#chunksReceived = chunksReceived;
        // The silence is counted in checks, so that a machine which slept does not count its sleep.
        const allowedMs = MAX_SILENCE_MS + (pendingBodyBytes >> 20) * SILENCE_PER_MIB_MS;
        if (this.#silentChecks * CHECK_EVERY_MS > allowedMs) {
            this.#connection.end(new Error("the browser stopped answering"));
        }
        if (!this.#isAsking)
            this.#listProcesses().catch(() => { });
        if (!this.#isMeasuring)
            this.#limitMemory().catch(() => { });
    }
    async #listProcesses() {
        this.#isAsking = true;
        const reply = this.#connection.send("SystemInfo.getProcessInfo");
        this.#processes = (await reply.finally(() => (this.#isAsking = false))).processInfo;
    }
    async #limitMemory() {
        this.#isMeasuring = true;
        const processes = this.#processes.filter(({ id }) => id > 0 && !this.#ended.has(id));
        const ids = processes.map(({ id }) => id);
        const sizes = await sizesOf(ids, this.#processGroup).finally(() => (this.#isMeasuring = false));
        const sizeOf = ({ id }) => sizes.get(id) ?? 0;
        if (processes.reduce((sum, each) => sum + sizeOf(each), 0) <= MAX_MEMORY_MIB << 10)
            return;
        const largest = processes.reduce((most, each) => (sizeOf(each) > sizeOf(most) ? each : most));
        if (largest.type !== "renderer") {
            return this.#connection.end(new Error(`the browser took over ${MAX_MEMORY_MIB} MiB of memory`));
        }
        this.#ended.add(largest.id);
        this.#unreportedEnds++;
        process.kill(largest.id, "SIGKILL");
    }
}
/** The memory that each of these processes holds, in KiB. */
async function sizesOf(ids, processGroup) {
    if (process.platform === "linux") {
        const sized = ids.map(async (id) => [id, await sizeOnLinux(id, processGroup)]);
        return new Map(await Promise.all(sized));
    }
    const run = promisify(execFile);
    const tasklist = join(process.env.SYSTEMROOT ?? "C:\\Windows", "System32", "tasklist.exe");
    const [listing, row] = process.platform === "win32"
        ? [run(tasklist, ["/fo", "csv", "/nh"], { windowsHide: true }), /^"[^"]*","(\d+)".*,"(.*)"/gm]
        : [run("/bin/ps", ["-o", "pid=,rss=", "-p", ids.join()]), /^ *(\d+) +(\d+)/gm];
    const rows = [...(await listing).stdout.matchAll(row)];
    return new Map(rows.map(([, id, size = ""]) => [Number(id), Number(size.replace(/\D/g, ""))]));
}
async function sizeOnLinux(id, processGroup) {
    const status = await readFile(`/proc/${id}/status`, "utf8").catch(() => "");
    const field = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)?.[1] ?? 0);
    // A browser in a container of its own, as Flatpak's is, reports ids that here are other programs'.
    return field("NSpgid") === processGroup ? field("RssAnon") + field("RssShmem") : 0;
}
