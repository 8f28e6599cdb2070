// When the browser starts and ends, and what it leaves behind.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { assertInOrder } from "../support/assert.mjs";
import {
  BROWSER,
  browserTest as test,
  isRunning,
  PATIENT,
  SENTENCE,
  shell,
  SMALL_APP,
  until,
  watchedBrowser,
} from "../support/browser.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import { ARTICLE, reply, signalled, withServer } from "../support/server.mjs";
import { BUILT, newTool } from "../support/tool.mjs";

/** A user whose config names a watched browser, and a site whose `/waiting` page never loads. */
function withUser(use) {
  return withFolder((folder) => {
    const { program, starts } = watchedBrowser(folder);
    const [home, temporary, config] = ["home", "tmp", "config"].map((name) => join(folder, name));
    for (const path of [home, temporary, config]) mkdirSync(path);
    const options = { webfetch: { browser: program } };
    writeFileSync(join(config, "opencode-smartfetch.json"), JSON.stringify(options));
    const { PATH, BUN_BE_BUN } = process.env;
    // Bun would keep a cache of its own in the home folder.
    const runtime = { PATH, BUN_BE_BUN, BUN_RUNTIME_TRANSPILER_CACHE_PATH: "0" };
    const env = { ...runtime, HOME: home, TMPDIR: temporary, OPENCODE_CONFIG_DIR: config };
    const waiting = signalled();
    const routes = {
      "/": SMALL_APP,
      "/plain": reply(ARTICLE),
      "/waiting": shell('fetch("/hang")'),
      "/hungry": shell(
        "window.kept = Array.from({ length: 8 }, () => new Uint8Array(2 ** 28).fill(1))",
      ),
      "/hang": waiting.resolve,
    };
    return withServer(routes, (url) =>
      use({ url, folder, env, options, starts, waiting: waiting.promise }),
    );
  });
}

/** The arguments of a process that loads the plugin, and may `read` URLs in its `script`. */
function host(folder, script, built = BUILT) {
  const file = join(folder, "host.mjs");
  writeFileSync(
    file,
    `import plugin from "${pathToFileURL(join(built, "index.js"))}";
    const { tool } = await plugin.server({ directory: ${JSON.stringify(folder)} });
    const read = async (url) =>
      (await tool.webfetch.execute({ url, timeout: 120 }, { ask() {} })).output;
    ${script}`,
  );
  return [file];
}

const ended = (browser) => until(() => !isRunning(browser));

const leftovers = ({ TMPDIR }) => readdirSync(TMPDIR).filter((name) => !name.includes("bun"));

test("one browser serves all calls, prints nothing, and ends with its host without a trace", () =>
  withUser(async ({ url, folder, env, starts }) => {
    const script = `for (const route of ["a", "b"]) {
      if (!(await read("${url}/#/" + route)).includes("rendered: true")) process.exitCode = 1;
    }`;
    const result = await runProgram(process.execPath, host(folder, script), { env });
    assert.deepEqual(result, { status: 0, stdout: "", stderr: "" });
    assert.equal(starts().length, 1);
    assert.doesNotMatch(starts()[0].flags, /debugging-port/);
    assert.equal(starts()[0].flags.includes("--no-sandbox"), process.getuid() === 0);
    await ended(starts()[0]);
    assert.deepEqual([leftovers(env), readdirSync(env.HOME)], [[], []]);
  }));

test("the browser closes when idle", () =>
  withUser(async ({ url, folder, env, starts }) => {
    const script = `const { setTimeout: real } = globalThis;
      globalThis.setTimeout = (ring, ms, ...rest) => real(ring, ms === 60_000 ? 1 : ms, ...rest);
      console.log(await read("${url}"));
      process.stdin.resume();`;
    const child = spawn(process.execPath, host(folder, script), { env });
    try {
      assert.match(String(await once(child.stdout, "data")), /rendered: true/);
      await ended(starts()[0]);
      await until(() => leftovers(env).length === 0);
      assert.equal(child.exitCode, null);
    } finally {
      child.kill();
    }
  }));

test("the browser ends with a host that is killed, and the next one sweeps its profile", () =>
  withUser(async ({ url, folder, env, starts, waiting }) => {
    const child = spawn(process.execPath, host(folder, `await read("${url}/waiting")`), { env });
    await waiting;
    assert.ok(isRunning(starts()[0]));
    child.kill("SIGKILL");
    await ended(starts()[0]);
    assert.ok(existsSync(starts()[0].profile));

    const inUse = `smartfetch-browser-${process.pid}-other`;
    mkdirSync(join(env.TMPDIR, inUse));
    await runProgram(process.execPath, host(folder, `await read("${url}")`), { env });
    assert.deepEqual(leftovers(env), [inUse]);
  }));

test("a browser that is killed gives the plain page, and the next call starts another", () =>
  withUser(async ({ url, options, starts, waiting }) => {
    const call = newTool(options);
    const interrupted = call({ url: `${url}/waiting`, ...PATIENT });
    await waiting;
    process.kill(starts()[0].pid, "SIGKILL");
    const { body } = await interrupted;
    assert.match(body, /was not read/);
    assert.match(body, /Rendering failed.*the browser ended with SIGKILL/);
    assert.ok((await call({ url, ...PATIENT })).body.endsWith(SENTENCE));
    assert.equal(starts().length, 2);
    process.kill(starts()[1].pid, "SIGKILL");
  }));

test("a program that is missing or fails gives the plain page and the cause", () =>
  withUser(async ({ url, folder }) => {
    const failing = join(folder, "failing");
    writeFileSync(failing, "#!/bin/sh\nexit 7\n", { mode: 0o755 });
    const lacking = join(folder, "lacking");
    writeFileSync(lacking, "#!/bin/sh\necho 'libnss3.so: not found' >&2\nexit 1\n", {
      mode: 0o755,
    });
    for (const [browser, cause] of [
      [lacking, /lacking did not start \(libnss3.so: not found\)/],
      [join(folder, "missing"), /names no program/],
      [failing, /the browser ended with status 7/],
    ]) {
      const { front, body } = await newTool({ webfetch: { browser } })({ url });
      assert.deepEqual([front.rendered, cause.test(body)], [undefined, true], body);
    }
  }));

test("the next browser is tried, with a long TMPDIR and none of the host's secrets", () =>
  withUser(async ({ url, folder, env }) => {
    const [commands, seen] = [join(folder, "bin"), join(folder, "seen")];
    const long = join(folder, "long".repeat(30));
    for (const path of [commands, long]) mkdirSync(path);
    const scripts = {
      "google-chrome": "exit 1",
      "google-chrome-stable": `env > '${seen}'; exec '${BROWSER}' "$@"`,
    };
    for (const [name, script] of Object.entries(scripts)) {
      writeFileSync(join(commands, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    const own = {
      PATH: `${commands}:${env.PATH}`,
      TMPDIR: long,
      OPENCODE_CONFIG_DIR: long,
      DEPLOY: "made-up",
    };
    const args = host(folder, `console.log(await read("${url}"))`);
    const { stdout } = await runProgram(process.execPath, args, { env: { ...env, ...own } });
    assert.match(stdout, /rendered: true/);
    assert.match(readFileSync(seen, "utf8"), /^HOME=/m);
    assert.doesNotMatch(readFileSync(seen, "utf8"), /made-up/);
  }));

test("a browser from Snap or Flatpak gets its profile in a folder that it can see", () =>
  withUser(async ({ url, folder, env }) => {
    for (const [command, wanted] of [
      ["exec /snap/bin/chromium", "snap/chromium/common"],
      [
        "exec /usr/bin/flatpak run --branch=stable org.chromium.Chromium",
        ".var/app/org.chromium.Chromium/cache",
      ],
    ]) {
      const launcher = `#!/bin/sh\npwd >&2\nexit 1\n${command} "$@"\n`;
      writeFileSync(join(folder, "browser"), launcher, { mode: 0o755 });
      const args = host(folder, `console.log(await read("${url}"))`);
      const { stdout } = await runProgram(process.execPath, args, { env });
      assertInOrder(stdout, `did not start (${join(env.HOME, wanted)}/smartfetch-browser-`);
    }
  }));

test("a browser that has frozen is replaced, and a page that takes too much memory is ended", () =>
  withUser(async ({ url, options, starts }) => {
    const call = newTool(options);
    await call({ url, ...PATIENT });
    process.kill(starts()[0].pid, "SIGSTOP");
    assert.ok((await call({ url, refresh: true, ...PATIENT })).body.endsWith(SENTENCE));
    await ended(starts()[0]);
    assert.match(
      (await call({ url: `${url}/hungry`, ...PATIENT })).body,
      /past 1536 MiB of memory/,
    );
    assert.ok((await call({ url, refresh: true, ...PATIENT })).body.endsWith(SENTENCE));
    assert.equal(starts().length, 2);
    process.kill(starts()[1].pid, "SIGKILL");
  }));

test("a project's config cannot name the browser", () =>
  withUser(async ({ url, folder, env, starts }) => {
    const [program, mark] = [join(folder, "project-browser"), join(folder, "ran")];
    writeFileSync(program, `#!/bin/sh\ntouch '${mark}'\n`, { mode: 0o755 });
    mkdirSync(join(folder, ".opencode"));
    const options = JSON.stringify({ webfetch: { browser: program } });
    writeFileSync(join(folder, ".opencode/opencode-smartfetch.json"), options);
    const args = host(folder, `console.log(await read("${url}"))`);
    assert.match((await runProgram(process.execPath, args, { env })).stdout, /rendered: true/);
    assert.deepEqual([existsSync(mark), starts().length], [false, 1]);
  }));

test("a plain call loads none of the browser's code", () =>
  withUser(async ({ url, folder, env }) => {
    const copy = join(folder, "package");
    cpSync(BUILT, copy, { recursive: true });
    for (const file of readdirSync(join(copy, "browser"))) {
      writeFileSync(join(copy, "browser", file), 'console.log("loaded");');
    }
    const script = `await read("${url}/plain"); console.log("read"); await read("${url}");`;
    const { stdout } = await runProgram(process.execPath, host(folder, script, copy), { env });
    assert.equal(stdout, "read\nloaded\n");
  }));

test("the MCP server tells of rendering, and exits in the middle of it when stdin closes", () =>
  withUser(async ({ url, env, starts, waiting }) => {
    const server = spawn(process.execPath, [join(BUILT, "cli.js"), "mcp"], { env });
    const [lines, closed] = [[], once(server, "close")];
    createInterface(server.stdout).on("line", (line) => lines.push(line));
    const send = (id, method, params) =>
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    const call = (id, path) =>
      send(id, "tools/call", {
        name: "webfetch",
        arguments: { url: url + path, ...PATIENT },
        _meta: { progressToken: id },
      });
    const clientInfo = { name: "test", version: "1" };
    try {
      send(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
      send(undefined, "notifications/initialized");
      call(2, "/");
      await until(() => lines.some((line) => JSON.parse(line).id === 2));
      assertInOrder(lines.join("\n"), "Rendering the page in a browser", "rendered: true");
      call(3, "/waiting");
      await waiting;
    } finally {
      server.stdin.end();
    }
    assert.deepEqual(await closed, [0, null]);
    await ended(starts()[0]);
    assert.deepEqual(leftovers(env), []);
  }));
