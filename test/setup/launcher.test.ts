import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../scripts/setup/run.js";

const AS_NODE_20 = `data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.9.0"})`;
const WAITS = `console.log("ready"); setTimeout(() => {}, 120_000);`;

/** The real launcher in front of a stand-in for the program, on a Node that claims to be old. */
function launch(main, { args = [], bundled = true } = {}) {
  const copy = mkdtempSync(join(tmpdir(), "tagalong launcher Ž-"));
  onTestFinished(() => rmSync(copy, { recursive: true, maxRetries: 5 }));
  cpSync(join(ROOT, "bin"), join(copy, "bin"), { recursive: true });
  if (bundled) symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  mkdirSync(join(copy, "dist/cli"), { recursive: true });
  writeFileSync(join(copy, "package.json"), '{"type":"module"}');
  writeFileSync(join(copy, "dist/cli/main.js"), main);
  return spawn(process.execPath, ["--import", AS_NODE_20, join(copy, "bin/tagalong.js"), ...args]);
}

test("arguments, input and the exit code pass through, on the bundled Node", async () => {
  const args = ["ask", 'say "hi" & $HOME', "--json"];
  const launcher = launch(
    `import { text } from "node:stream/consumers";
     console.log(JSON.stringify([process.argv.slice(2), await text(process.stdin), process.versions.node]));
     process.exitCode = 7;`,
    { args },
  );
  launcher.stdin.end("typed");
  const [output, [code]] = await Promise.all([text(launcher.stdout), once(launcher, "exit")]);
  expect(JSON.parse(output)).toEqual([args, "typed", expect.stringMatching(/^24\./)]);
  expect(code).toBe(7);
});

test("a missing bundled Node is one line with a remedy", async () => {
  const launcher = launch("", { bundled: false });
  const [errors, [code]] = await Promise.all([text(launcher.stderr), once(launcher, "exit")]);
  expect(errors).toMatch(/^Tagalong needs Node 24 and this is Node 20\.9\.0\..*--include=optional\.\n$/);
  expect(code).toBe(1);
});

test("the program does not outlive a killed launcher", async () => {
  const launcher = launch(WAITS);
  await once(launcher.stdout, "data");
  launcher.kill("SIGKILL");
  // The output closes only when the program, which shares it, has gone too.
  expect(await once(launcher, "close")).toEqual([null, "SIGKILL"]);
});

describe.for(["SIGINT", "SIGTERM", "SIGHUP"])("%s", (signal) => {
  test("lets the program stop in its own way", async ({ skip }) => {
    skip(process.platform === "win32", "Windows cannot send a process this signal");
    const launcher = launch(`process.on("${signal}", () => setTimeout(process.exit, 50, 3)); ${WAITS}`);
    await once(launcher.stdout, "data");
    launcher.kill(signal);
    expect(await once(launcher, "close")).toEqual([3, null]);
  });

  test("ends the launcher as it ended the program", async ({ skip }) => {
    skip(process.platform === "win32", "Windows cannot send a process this signal");
    const launcher = launch(WAITS);
    await once(launcher.stdout, "data");
    launcher.kill(signal);
    expect(await once(launcher, "close")).toEqual([null, signal]);
  });
});
