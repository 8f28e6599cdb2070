// Finds a browser for the tests of rendering, or installs Debian's.

import { spawnSync } from "node:child_process";
import { outputOf } from "./run.mjs";

/**
 * Whether there is one afterwards. It asks the built package, which is what the tests use.
 * @returns {Promise<boolean>}
 */
export async function provideBrowser() {
  const built = new URL("../build/pkg/browser/find.js", import.meta.url);
  const { findBrowsers } = await import(built.href);
  if (findBrowsers().length === 0 && outputOf("apt-get", ["--version"])) {
    console.log("No browser was found. Installing Chromium with apt-get.");
    // One list that cannot be fetched need not stop the install.
    aptGet("update");
    aptGet("install", "--yes", "--no-install-recommends", "chromium", "chromium-sandbox");
  }
  return findBrowsers().length > 0;
}

/**
 * It never asks for a password or an answer, since nobody may be there.
 * @param {string[]} args
 * @returns {void}
 */
function aptGet(...args) {
  const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-q", ...args];
  if (process.getuid?.() === 0) spawnSync("env", command, { stdio: "inherit" });
  else spawnSync("sudo", ["--non-interactive", "env", ...command], { stdio: "inherit" });
}
