import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { newToken } from "../../src/server/http/guard.ts";
import { TEST_MODELS } from "../../test/support/folders.ts";
import { type Choices, USUAL } from "./engines.ts";

export const BUILT_COMMAND = [join(import.meta.dirname, "../../dist/cli/main.js"), "serve", "--port", "0"];

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The built product in a process of its own, on an empty data folder. */
export async function startServer(choices: Choices, command = BUILT_COMMAND) {
  const folder = await mkdtemp(join(tmpdir(), "tagalong-bench-"));
  const token = newToken();
  const settings = Object.entries({ handsfree_mode: "handsfree", ...USUAL, ...choices });
  const child = spawn(process.execPath, command, {
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      ...process.env,
      ...Object.fromEntries(settings.map(([key, value]) => [key.toUpperCase(), String(value)])),
      TAGALONG_DATA: folder,
      TAGALONG_MODELS: TEST_MODELS,
      TAGALONG_TOKEN: token,
      TAGALONG_KEYCHAIN: "off",
    },
  });
  const exited = once(child, "exit");
  createInterface(child.stderr).on("line", (line) => line.startsWith("Open ") || console.error(line));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exited]);
  const url = /^Listening on (\S+)/.exec(String(line))?.[1];
  if (!url || !child.pid) throw new Error("The server did not start.");
  return {
    url,
    token,
    pid: child.pid,
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
      await rm(folder, { recursive: true, force: true });
    },
  };
}
