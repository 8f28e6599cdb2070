// Starts a browser that has no network of its own and cannot keep this process alive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { settledOrLate } from "../runtime/timeout.js";
import { Connection } from "./connection.js";
import { environmentFor } from "./environment.js";
import { containerFolder } from "./find.js";
import { createProfile, removeProfile, sweepProfiles, temporaryFolder } from "./profile.js";
import { Watchdog } from "./watchdog.js";
const FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--disable-extensions",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-breakpad",
    "--mute-audio",
    "--deny-permission-prompts",
    // Otherwise the system's keychain asks the user for a password.
    "--password-store=basic",
    "--use-mock-keychain",
    "--js-flags=--max-old-space-size=1024",
    // Casting looks for devices on the local network, and WebRTC announces itself there.
    "--disable-features=MediaRouter,DialMediaRouteProvider,WebRtcHideLocalIpsWithMdns",
    // WebSockets, WebTransport, WebRTC and speculative loads are never paused. These three and the
    // proxy stop them.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--proxy-bypass-list=<-loopback>",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
];
/** Without these, the browser starts itself anew in another process, which lacks our pipe. */
const WINDOWS_FLAGS = ["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"];
const START_TIMEOUT_MS = 30_000;
/** How long the last of a browser's error output may take to arrive after it has ended. */
const OUTPUT_TIMEOUT_MS = 500;
const MAX_OUTPUT_LENGTH = 64 << 10;
const MAX_REASON_LENGTH = 300;
/** Resolves once the browser answers, or rejects with its own reason for not starting. */
export async function launch(program) {
    const container = containerFolder(program);
    const folder = container ?? temporaryFolder();
    sweepProfiles(folder).catch(() => { });
    const profile = createProfile(folder);
    const proxy = createServer((socket) => socket.destroy()).unref();
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const isWindows = process.platform === "win32";
    const flags = [
        ...FLAGS,
        ...(isWindows ? WINDOWS_FLAGS : []),
        `--user-data-dir=${profile}`,
        `--proxy-server=127.0.0.1:${proxy.address().port}`,
        // Chromium does not start as root with its sandbox.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ];
    const child = spawn(program, flags, {
        cwd: profile,
        env: environmentFor(profile, container !== undefined),
        stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
        // This gives it a process group, by which all its processes are ended.
        detached: !isWindows,
        windowsHide: true,
    });
    const stop = () => connection.end(new Error("the browser was closed"));
    child.on("error", (error) => connection.end(error));
    child.on("exit", (status, signal) => connection.end(new Error(`the browser ended with ${signal ?? `status ${status}`}`)));
    const [errors, commands, messages] = child.stdio.slice(2);
    let output = "";
    errors.on("data", (chunk) => output.length < MAX_OUTPUT_LENGTH && (output += chunk));
    const outputEnded = once(errors, "close").catch(() => { });
    let onEnded;
    const ended = new Promise((resolve) => (onEnded = resolve));
    const connection = new Connection(commands, messages, {
        // A page's own session pauses its requests first, so these are of pop-ups, service workers and
        // the browser itself.
        onEvent(method, params) {
            if (method !== "Fetch.requestPaused")
                return;
            const { requestId } = params;
            connection.send("Fetch.failRequest", { requestId, errorReason: "Aborted" }).catch(() => { });
        },
        onEnd() {
            process.off("exit", stop);
            try {
                if (child.pid)
                    process.kill(isWindows ? child.pid : -child.pid, "SIGKILL");
            }
            catch {
                // It has ended by itself.
            }
            for (const pipe of [commands, messages])
                pipe.destroy();
            proxy.close();
            removeProfile(profile);
            onEnded();
        },
    });
    process.on("exit", stop);
    for (const handle of [child, errors, commands, messages])
        handle.unref();
    const giveUp = () => connection.end(new Error(`no answer in ${START_TIMEOUT_MS / 1000} s`));
    const timer = setTimeout(giveUp, START_TIMEOUT_MS).unref();
    try {
        await connection.send("Fetch.enable");
    }
    catch (error) {
        stop();
        await settledOrLate([outputEnded], OUTPUT_TIMEOUT_MS);
        const reason = reasonIn(output);
        throw reason ? new Error(reason) : error;
    }
    finally {
        clearTimeout(timer);
    }
    return { connection, watchdog: new Watchdog(connection, child.pid), ended, stop };
}
/** The words of a browser's error output that say why it ended. */
function reasonIn(output) {
    // Any start on a machine with no desktop has complaints about D-Bus, and a crash has its stack.
    const isNoise = /^\s*$|dbus|crashpad|^#\d+ |^\s+\w+: [\da-f]{16}|^\[end of stack|^Received signal/i;
    const lines = output.split(/\r?\n/).filter((line) => !isNoise.test(line));
    const fatal = lines.find((line) => line.includes(":FATAL:"));
    const chosen = fatal ? [fatal] : lines.slice(-3);
    const reason = chosen.map((line) => line.replace(/^\[[^\]]*\]/, "").trim()).join(" ");
    return reason.length > MAX_REASON_LENGTH ? `${reason.slice(0, MAX_REASON_LENGTH)}…` : reason;
}
