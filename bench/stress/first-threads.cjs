// Node loads this before any other code, when its only other threads are those of V8's own pool,
// which compile and collect. They have no names to tell them by later.

const { readdirSync } = require("node:fs");

globalThis.engineThreads = readdirSync("/proc/self/task").filter((id) => id !== `${process.pid}`);
