import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { docx, packed, tar, zip } from "../support/archives.mjs";
import { assertInOrder } from "../support/assert.mjs";
import { withFolder } from "../support/process.mjs";
import { reply, withServer } from "../support/server.mjs";
import { newTool, webfetch } from "../support/tool.mjs";

const FILES = {
  "tide-1.0/src/lib.rs": "fn ebb() {}\n\nfn flood() {\n    rise(SPRING_LEVEL);\n}\n",
  "tide-1.0/README.md":
    "# Tide\n\n## Install\n\nWade in slowly.\n\n## Use\n\nWalk across the bay.\n",
  "tide-1.0/docs/README.md": "Other.",
  "tide-1.0/docs/a.html": '<!doctype html><p>See <a href="b.html">the next page</a>.',
  "tide-1.0/spec.docx": docx("<w:p><w:r><w:t>From Word</w:t></w:r></w:p>"),
  "tide-1.0/inner.zip": zip({ "deep.json": '{"levels":[1,2,3]}' }),
};

const read = (archive, args, fragment = "") =>
  withServer(reply(archive, "application/octet-stream"), (url) =>
    webfetch({ url: `${url}/get${fragment}`, ...args }),
  );

for (const [name, archive] of [
  ["zip", zip(FILES)],
  ["tar", tar(FILES)],
  ["tgz", gzipSync(tar(FILES))],
]) {
  test(`a ${name} lists its files, reads each in its own format, and is searched`, async () => {
    assertInOrder((await read(archive)).body, "6 files", "- tide-1.0/src/lib.rs (52 bytes)");
    const word = await read(archive, { section: "tide-1.0/spec.docx" });
    assert.ok(word.body.endsWith("From Word"), word.body);
    assertInOrder(
      (await read(archive, { find: "SPRING_LEVEL" })).output,
      "tide-1.0/src/lib.rs",
      "rise(",
    );
    assertInOrder(
      (await read(archive, { query: "how to install" })).output,
      "README.md",
      "Wade in",
    );
  });
}

test("the label of a place in an archive is a section that reads it", async () => {
  const path = `${"tide/".repeat(20)}lib.rs`;
  const archive = zip({
    "first.rs": "fn flood() {}\n",
    [path]: "impl Bay {\n    fn flood() {\n        rise(SPRING_LEVEL);\n    }\n}\n",
  });
  const section = `${path} > impl Bay > flood`;
  assertInOrder((await read(archive, { find: "SPRING_LEVEL" })).body, `[webfetch: ${section}]`);
  assert.match((await read(archive, { section })).body, /\n {4}fn flood\(\) {\n.*SPRING_LEVEL/);
});

test("a name may leave out the first folders, and go on to a part of the file", async () => {
  for (const [args, fragment, ending] of [
    [{ section: "README.md > Install" }, "", "Wade in slowly."],
    [{ section: "Use" }, "#README.md", "Walk across the bay."],
    [{}, "#src/lib.rs#L1", "fn ebb() {}"],
    [{ section: "inner.zip/deep.json#levels[-1]" }, "", "3"],
    [{}, "#docs/a.html", "/get#tide-1.0/docs/b.html)."],
  ]) {
    const { output } = await read(zip(FILES), args, fragment);
    assert.ok(output.trimEnd().endsWith(ending), output);
  }
  assert.match((await read(zip(FILES), { section: "absent.rs" })).output, /was not found/);
});

test("what cannot be unpacked is named with its cause", async () => {
  const locked = zip({
    "a.txt": packed("tide", { flags: 1 }),
    "b.txt": packed("x", { method: 14 }),
  });
  assert.match((await read(locked)).body, /a\.txt \(4 bytes, needs a password\)/);
  assert.match((await read(locked, { section: "a.txt" })).output, /needs a password/);
  assert.match((await read(locked, { section: "b.txt" })).output, /only Deflate is read/);
  assert.match((await read(locked, { find: "tide" })).output, /Not searched.*"a\.txt", "b\.txt"/);
  const nested = [1, 2, 3].reduce((inner) => zip({ "z.zip": inner }), zip({ "a.txt": "tide" }));
  assert.match((await read(nested, { section: "z.zip/z.zip/z.zip/a.txt" })).output, /only 3 deep/);
  const { front, body } = await read(tar(FILES).subarray(0, 1100));
  assert.equal(front.truncated, true);
  assertInOrder(body, "damaged or incomplete", "src/lib.rs");
});

test("save_binary saves an archive as it was served", () =>
  withFolder(async (folder) => {
    const [archive, tool] = [gzipSync(tar(FILES)), newTool({ webfetch: { binary_dir: folder } })];
    await withServer(reply(archive, "application/gzip"), async (url) => {
      const { front } = await tool({ url: `${url}/tide.tgz`, save_binary: true });
      assert.deepEqual(readFileSync(front.saved_path), archive);
    });
  }));
