import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "./find-browser.ts";

function folderWith(...files) {
  const folder = mkdtempSync(join(tmpdir(), "tagalong-browsers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const file of files) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), "");
  }
  return folder;
}

test("Linux is searched along PATH, past entries that are no folders", () => {
  const folder = folderWith("chromium", "firefox");
  const PATH = [join(folder, "gone"), join(folder, "firefox"), folder].join(delimiter);
  expect(findBrowser({ PATH }, "linux")).toBe(join(folder, "chromium"));
  expect(findBrowser({ PATH: folderWith("firefox") }, "linux")).toBeUndefined();
});

test("Windows is searched in its program folders, the user's own too", () => {
  const chrome = "Google/Chrome/Application/chrome.exe";
  const env = { ProgramFiles: folderWith(), LOCALAPPDATA: folderWith(chrome) };
  expect(findBrowser(env, "win32")).toBe(join(env.LOCALAPPDATA, chrome));
});

test("TAGALONG_BROWSER wins, as a command or a path, and a wrong one is named", () => {
  const PATH = folderWith("chromium", "brave");
  const brave = join(PATH, "brave");
  expect(findBrowser({ PATH, TAGALONG_BROWSER: "brave" }, "linux")).toBe(brave);
  expect(findBrowser({ PATH, TAGALONG_BROWSER: brave }, "linux")).toBe(brave);
  expect(() => findBrowser({ PATH, TAGALONG_BROWSER: "brav" }, "linux")).toThrow(
    'TAGALONG_BROWSER is "brav"',
  );
});
