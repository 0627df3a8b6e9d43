import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { findBrowser } from "../../src/adapters/find-browser.ts";
import { need } from "./needs.ts";

/** The browser that the app itself would open, or else Playwright's own download. */
export const testBrowserPath = () => findBrowser() ?? [chromium.executablePath()].find(existsSync);

export function needBrowser(context) {
  const path = testBrowserPath();
  need(context, path, "no Chrome, Edge or Chromium was found; install one, or name it in TAGALONG_BROWSER");
  return path;
}

/** A headless browser that is closed when the test ends. */
export async function launchBrowser(context, args = []) {
  const browser = await chromium.launch({
    executablePath: needBrowser(context),
    args: ["--disable-quic", ...args],
  });
  context.onTestFinished(() => browser.close());
  return browser;
}
