import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const LOCK = new URL("../../scripts/setup/lock.js", import.meta.url);

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "tagalong-lock-"));
  onTestFinished(() => rmSync(folder, { recursive: true, maxRetries: 5 }));
  return folder;
}

function holder(cwd, holdMs) {
  const script = `
    import { appendFileSync } from "node:fs";
    import { setTimeout } from "node:timers/promises";
    import { exclusively } from ${JSON.stringify(LOCK)};
    await exclusively("lock", async () => {
      appendFileSync("log", "(");
      console.log("holding");
      await setTimeout(${holdMs});
      appendFileSync("log", ")");
    });`;
  return spawn(process.execPath, ["--input-type=module", "-e", script], { cwd });
}

test("set-ups that start together take turns", async () => {
  const folder = scratch();
  await Promise.all([1, 2, 3, 4].map(() => once(holder(folder, 200), "exit")));
  expect(readFileSync(join(folder, "log"), "utf8")).toBe("()()()()");
});

test("a killed set-up does not block the next", async () => {
  const folder = scratch();
  const killed = holder(folder, 120_000);
  await once(killed.stdout, "data");
  killed.kill("SIGKILL");
  await once(killed, "exit");
  await once(holder(folder, 0), "exit");
  expect(readFileSync(join(folder, "log"), "utf8")).toBe("(()");
});
