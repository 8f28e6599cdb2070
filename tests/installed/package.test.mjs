import assert from "node:assert/strict";
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { outputOf, root } from "../../scripts/run.mjs";
import { HASH_FILE, sourceHash } from "../../scripts/source-hash.mjs";
import { runProgram, withFolder } from "../support/process.mjs";
import { ARTICLE, ARTICLE_MARKDOWN, reply, withServer } from "../support/server.mjs";

const READ_BY_IMPORT = `import { createWebfetchTool } from "opencode-smartfetch";
const args = { url: process.argv[1], include_metadata: false };
console.log((await createWebfetchTool().execute(args, { ask() {} })).output);`;

async function succeed(program, args, options) {
  const { status, stdout, stderr } = await runProgram(program, args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

/** Installs offline, with scripts off and only these programs on PATH, then reads a page. */
async function installAndRead(folder, spec) {
  const [bin, cwd] = [join(folder, "bin"), join(folder, "project")];
  [bin, cwd].forEach((path) => mkdirSync(path));
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of ["npm", "git", "sh", "sed", "basename", "uname"]) {
    symlinkSync(realpathSync(outputOf("sh", ["-c", `command -v ${name}`])), join(bin, name));
  }
  const options = { cwd, env: { PATH: bin, HOME: folder, npm_config_update_notifier: "false" } };
  writeFileSync(join(cwd, "package.json"), "{}");
  await succeed("npm", ["install", "--offline", "--ignore-scripts", "--no-audit", spec], options);
  await withServer(reply(ARTICLE), async (url) => {
    const command = join(cwd, "node_modules/.bin/smartfetch");
    const byCommand = await succeed(command, ["--no-include-metadata", url], options);
    const byImport = await succeed(
      "node",
      ["--input-type=module", "-e", READ_BY_IMPORT, url],
      options,
    );
    assert.deepEqual([byCommand, byImport], Array(2).fill(`${ARTICLE_MARKDOWN}\n`));
    for (const mode of ["legacy", { pin: "2026-07-28" }]) {
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(new StdioClientTransport({ command, args: ["mcp"], ...options }));
      const call = client.callTool({ name: "webfetch", arguments: { url } });
      const { content } = await call.finally(() => client.close());
      assert.ok(content[0].text.endsWith(ARTICLE_MARKDOWN));
    }
  });
}

test("pkg/ was built from these sources", () => {
  const recorded = readFileSync(join(root, "pkg", HASH_FILE), "utf8").trim();
  assert.equal(recorded, sourceHash(), "run `npm run refresh-pkg` and commit pkg/");
});

test("the package stays under 15 MB unpacked", () => {
  const paths = readdirSync(join(root, "pkg"), { recursive: true });
  const sizes = paths.map((path) => statSync(join(root, "pkg", path)).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 15_000_000);
});

test("the packed tarball installs and reads a page", () =>
  withFolder(async (folder) => {
    const packed = await succeed("npm", ["pack", "./pkg", "--pack-destination", folder], {
      cwd: root,
    });
    await installAndRead(folder, join(folder, packed.trim()));
  }));

test("a git URL installs and reads a page", () =>
  withFolder(async (folder) => {
    // A repository of the working tree, so that the test sees changes that are not yet committed.
    const cwd = join(folder, "repository");
    for (const path of ["package.json", ".gitignore", "pkg"]) {
      cpSync(join(root, path), join(cwd, path), { recursive: true });
    }
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    for (const args of [
      ["init"],
      ["add", "."],
      [...identity, "commit", "--no-gpg-sign", "-m", "Package"],
    ]) {
      await succeed("git", args, { cwd });
    }
    await installAndRead(folder, `git+file://${cwd}`);
  }));
