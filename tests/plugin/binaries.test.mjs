import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { withFolder } from "../support/process.mjs";
import { reply, withServer } from "../support/server.mjs";
import { webfetch } from "../support/tool.mjs";

const PNG = Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1");
const ARCHIVE = Buffer.from("PK\x03\x04\0\0\xff", "latin1");
const NAMED = { "content-disposition": 'attachment; filename="../../tides.zip"' };

/** Gives `use` a function that saves the archive, and the folder that it should go to. */
function withSaving(use) {
  return withFolder(async (temporary) => {
    const before = process.env.TMPDIR;
    process.env.TMPDIR = temporary;
    try {
      await withServer(reply(ARCHIVE, "application/zip", NAMED), (url) => {
        const save = async () => (await webfetch({ url, save_binary: true })).front.saved_path;
        return use(save, join(temporary, "opencode-smartfetch"));
      });
    } finally {
      if (before === undefined) delete process.env.TMPDIR;
      else process.env.TMPDIR = before;
    }
  });
}

test("an image is attached where the model reads images", () =>
  withServer(reply(PNG, "application/octet-stream"), async (origin) => {
    const read = (image) =>
      webfetch(
        { url: `${origin}/a.png` },
        { extra: { model: { capabilities: { input: { image } } } } },
      );
    const url = `data:image/png;base64,${PNG.toString("base64")}`;
    assert.deepEqual((await read(true)).attachments, [
      { type: "file", mime: "image/png", filename: "a.png", url },
    ]);
    const { attachments, front } = await read(false);
    assert.deepEqual(
      [attachments, front.binary_kind, front.content_length],
      [undefined, "image", 16],
    );
  }));

test("an endless binary is cancelled at the limit", () => {
  const endless = (_, response) => {
    const more = () => response.write(Buffer.alloc(1 << 20));
    response.writeHead(200, { "content-type": "video/mp4" }).on("drain", more);
    more();
  };
  return withServer(endless, async (url) => {
    const { front } = await webfetch({ url });
    assert.deepEqual([front.binary_metadata_only, front.download_limit_bytes], [true, 2 << 20]);
  });
});

test("saved files are private, whole and never overwritten", () =>
  withSaving(async (save, folder) => {
    const paths = await Promise.all([save(), save()]);
    assert.deepEqual(paths.sort(), [join(folder, "tides-1.zip"), join(folder, "tides.zip")]);
    assert.deepEqual(readdirSync(folder).sort(), ["tides-1.zip", "tides.zip"]);
    assert.deepEqual(readFileSync(paths[0]), ARCHIVE);
    assert.deepEqual(
      [folder, paths[0]].map((path) => statSync(path).mode & 0o777),
      [0o700, 0o600],
    );
  }));

test("a symbolic link is not followed, as a file or as the folder", async () => {
  await withSaving(async (save, folder) => {
    mkdirSync(folder);
    symlinkSync(join(folder, "target"), join(folder, "tides.zip"));
    await save();
    assert.deepEqual(readdirSync(folder).sort(), ["tides-1.zip", "tides.zip"]);
  });
  await withSaving(async (save, folder) => {
    mkdirSync(`${folder}-elsewhere`);
    symlinkSync(`${folder}-elsewhere`, folder);
    await assert.rejects(save(), /symbolic link/);
    assert.deepEqual(readdirSync(`${folder}-elsewhere`), []);
  });
});
