import { appendFileSync } from "node:fs";

// Loaded into the server, where it notes when a 1 ms timer ran late, and by how much.
const LEAST_NOTED_MS = 3;
const file = new URL(import.meta.url).searchParams.get("file") ?? "";
let last = performance.now();
setInterval(() => {
  const gapMs = performance.now() - last;
  if (gapMs >= LEAST_NOTED_MS) appendFileSync(file, `${Date.now()} ${gapMs}\n`);
  last = performance.now();
}, 1).unref();
