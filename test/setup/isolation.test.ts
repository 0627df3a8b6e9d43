import { execFile } from "node:child_process";
import { tmpdir } from "node:os";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { ROOT, tool } from "../../scripts/setup/run.js";

const DEVELOPERS_OWN = {
  LLM_PROVIDER: "custom",
  TAGALONG_TOKEN: "developers-own",
  TAGALONG_DATA: "developers-own",
  TAGALONG_KEYCHAIN: "on",
};

test("a test sees scratch folders, no keychain and no product settings", () => {
  expect(process.env.TAGALONG_DATA).toContain(tmpdir());
  expect(process.env.TAGALONG_MODELS).toContain(tmpdir());
  expect(process.env.TAGALONG_KEYCHAIN).toBe("off");
  expect(process.env.LLM_PROVIDER).toBeUndefined();
  expect(process.env.TAGALONG_TOKEN).toBeUndefined();
});

test("that holds when the developer's shell sets them", async () => {
  const args = [tool("vitest"), "run", "test/setup/isolation.test.ts", "-t", "a test sees scratch"];
  const env = { ...process.env, ...DEVELOPERS_OWN, NO_COLOR: "1" };
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, env });
  expect(stdout).toMatch(/Tests +1 passed/);
});
