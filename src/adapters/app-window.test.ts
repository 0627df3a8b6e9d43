import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import open from "open";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { openAppWindow } from "./app-window.ts";

vi.mock("open", () => ({ default: vi.fn(async () => {}) }));

const URL = "http://127.0.0.1:1/?a=1&b=$HOME";

beforeEach(({ skip }) => {
  skip(process.platform !== "linux", "its stand-in browser and display are Linux's");
  vi.mocked(open).mockClear();
  vi.stubEnv("DISPLAY", ":stand-in");
  vi.stubEnv("WAYLAND_DISPLAY", undefined);
  return () => vi.unstubAllEnvs();
});

/** A browser that notes its arguments in the returned file and quits. */
function standInBrowser(exitCode) {
  const folder = mkdtempSync(join(tmpdir(), "tagalong-window-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const program = join(folder, "browser");
  writeFileSync(program, `#!/bin/sh\nprintf '%s\\n' "$@" > "$0.args"\nexit ${exitCode}\n`, { mode: 0o755 });
  vi.stubEnv("TAGALONG_BROWSER", program);
  return `${program}.args`;
}

test("the page opens in app mode with our profile, sandboxed unless as root", async () => {
  const noted = standInBrowser(0);
  expect(await openAppWindow(URL, "/Željko 测试/window")).toBe(true);
  const args = await vi.waitFor(() => readFileSync(noted, "utf8").split("\n"), 30_000);
  expect(args.slice(0, 2)).toEqual([`--app=${URL}`, "--user-data-dir=/Željko 测试/window"]);
  expect(args.includes("--no-sandbox")).toBe(process.getuid() === 0);
  expect(open).not.toHaveBeenCalled();
});

test("a browser that fails to start gives way to the default one", async () => {
  standInBrowser(1);
  // The wait for the browser to settle must not run out on a busy machine.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  expect(await openAppWindow(URL, "window")).toBe(true);
  expect(open).toHaveBeenCalledExactlyOnceWith(URL);
});

test("with no display nothing is started", async () => {
  const noted = standInBrowser(0);
  vi.stubEnv("DISPLAY", undefined);
  expect(await openAppWindow(URL, "window")).toBe(false);
  expect(existsSync(noted)).toBe(false);
  expect(open).not.toHaveBeenCalled();
});
