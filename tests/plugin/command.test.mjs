import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { docx } from "../support/archives.mjs";
import { withFolder } from "../support/process.mjs";
import { ARTICLE, ARTICLE_MARKDOWN } from "../support/server.mjs";
import { BUILT, webfetch } from "../support/tool.mjs";

const NOTES = "# Bay\n\n## Ebb\n\nIt leaves.\n\n## Flood\n\nIt returns.\n";

function smartfetch(args, options) {
  const command = [join(BUILT, "cli.js"), ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    encoding: "utf8",
    ...options,
  });
  return { status, stdout, stderr };
}

const withFiles = (use) =>
  withFolder((cwd) => {
    writeFileSync(join(cwd, "my notes.md"), NOTES);
    writeFileSync(join(cwd, "page.html"), ARTICLE);
    writeFileSync(join(cwd, "bad.docx"), "PK\x03\x04\0\0");
    return use((...args) => smartfetch(args, { cwd }), cwd);
  });

test("the command reads a file, and standard input", () =>
  withFiles((run) => {
    const page = run("page.html", "--no-include-metadata");
    assert.deepEqual(page, { status: 0, stdout: `${ARTICLE_MARKDOWN}\n`, stderr: "" });
    const input = docx("<w:p><w:r><w:t>Tide</w:t></w:r></w:p>");
    assert.equal(smartfetch(["-", "--no-include-metadata"], { input }).stdout, "Tide\n");
  }));

test("without frontmatter, notices go to stderr, and --json has each part", () =>
  withFiles((run) => {
    const { stdout, stderr } = run("my notes.md#flood", "--no-include-metadata");
    assert.equal(stdout.trim(), "## Flood\n\nIt returns.");
    assert.match(stderr, /^Section Bay > Flood/);
    const { content, metadata, notices, ...rest } = JSON.parse(run("my notes.md", "--json").stdout);
    assert.deepEqual(
      [content, metadata.headings, notices, rest],
      [NOTES, ["Bay", "Ebb", "Flood"], [], {}],
    );
  }));

test("the status is 2 when what was asked for was not read, and 1 after an error", () =>
  withFiles((run) => {
    for (const [args, status, message] of [
      [["bad.docx"], 2, /damaged/],
      [["my notes.md", "--section", "Harbour"], 2, /not found/],
      [["my notes.md", "--find", "harbour"], 2, /harbour/],
      [["absent.docx"], 1, /No such file/],
      [["./"], 1, /is a folder/],
      [["page.html", "--extract_main=false"], 1, /Unknown flag/],
    ]) {
      const printed = run(...args, "--no-include-metadata");
      assert.deepEqual([printed.status, printed.stdout], [status, ""], args.join(" "));
      assert.match(printed.stderr, message);
    }
    const whole = run("my notes.md#harbour", "--no-include-metadata");
    assert.deepEqual([whole.status, whole.stdout], [2, NOTES]);
  }));

test("the tool itself reads no file", () =>
  withFiles(async (_, folder) => {
    const path = join(folder, "page.html");
    for (const url of [path, pathToFileURL(path).href])
      await assert.rejects(webfetch({ url }), /http/);
  }));

test("--version prints the package's version", () => {
  const { version } = JSON.parse(readFileSync(join(BUILT, "package.json"), "utf8"));
  assert.equal(smartfetch(["--version"]).stdout, `${version}\n`);
});
