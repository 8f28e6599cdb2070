// Starts a browser that has no network of its own and cannot keep this process alive.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Connection } from "./connection.js";
import { createProfile, removeProfile, sweepProfiles } from "./profile.js";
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
/** `onEnd` is called once, however the browser ends. */
export async function launch(program, onEnd) {
    sweepProfiles().catch(() => { });
    const profile = createProfile();
    const proxy = createServer((socket) => socket.destroy()).unref();
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const flags = [
        ...FLAGS,
        `--user-data-dir=${profile}`,
        `--proxy-server=127.0.0.1:${proxy.address().port}`,
        // Chromium does not start as root with its sandbox.
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ];
    const hasGroup = process.platform !== "win32";
    const child = spawn(program, flags, {
        cwd: profile,
        // Crash reports and caches would otherwise go beside the user's own profile.
        env: { ...process.env, XDG_CONFIG_HOME: profile, XDG_CACHE_HOME: profile },
        stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
        detached: hasGroup,
        windowsHide: true,
    });
    const stop = () => connection.end(new Error("the browser was closed"));
    child.on("error", (error) => connection.end(error));
    child.on("exit", (status, signal) => connection.end(new Error(`the browser ended with ${signal ?? `status ${status}`}`)));
    const [commands, messages] = child.stdio.slice(3);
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
                    process.kill(hasGroup ? -child.pid : child.pid, "SIGKILL");
            }
            catch {
                // It has ended by itself.
            }
            for (const pipe of [commands, messages])
                pipe.destroy();
            proxy.close();
            removeProfile(profile);
            onEnd();
        },
    });
    process.on("exit", stop);
    for (const handle of [child, commands, messages])
        handle.unref();
    // The commands of pages queue behind this one.
    connection.send("Fetch.enable").catch((error) => connection.end(error));
    return { connection, stop };
}
