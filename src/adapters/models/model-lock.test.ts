import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/fakes/model-library.ts";
import { lockModel } from "./model-lock.ts";

test("another process's claim on a model holds until that process is killed", async () => {
  const folder = await scratchFolder();
  const script = `const { lockModel } = await import(${JSON.stringify(new URL("model-lock.ts", import.meta.url))});
    globalThis.lock = await lockModel(process.argv[1], "a");
    console.log("held");
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script, folder]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  expect(await lockModel(folder, "a")).toBeUndefined();
  holder.kill("SIGKILL");
  await vi.waitFor(async () => (await lockModel(folder, "a"))[Symbol.dispose](), 30_000);
});
