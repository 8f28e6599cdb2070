// Runs the committed package's command: on the given URL, or on a sample page served on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root } from "./run.mjs";

const args = process.argv.slice(2);
if (args.length === 0) {
  const page = readFileSync(join(root, "sample/page.html"));
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  args.push(`http://127.0.0.1:${port}/guide/retries`);
}

const command = spawn(process.execPath, [join(root, "pkg/cli.js"), ...args], { stdio: "inherit" });
const [status] = await once(command, "exit");
process.exit(status ?? 1);
