// Preloaded into a command, so that its lookups fail without asking the system's resolver.

require("node:dns/promises").lookup = async () => {
  throw Object.assign(new Error("no such name"), { code: "ENOTFOUND" });
};
