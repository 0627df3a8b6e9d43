import { spawnSync } from "node:child_process";
import { tool } from "../../scripts/setup/run.js";
import { testBrowserPath } from "../support/browser.ts";

const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
const run = (program, ...args) => spawnSync(program, args, { stdio: "inherit", env });
const playwright = (...args) => run(process.execPath, tool("playwright-core"), ...args);

export function prepareBrowser() {
  if (testBrowserPath()) return;
  console.error("No Chrome, Edge or Chromium is installed. Downloading Playwright's Chromium...");
  playwright("install", "chromium", "--no-shell");
  if (process.platform === "linux" && process.getuid() === 0) {
    // A bare Linux lacks the libraries that the download needs.
    if (testBrowserPath()) playwright("install-deps", "chromium");
    else {
      console.error("That failed. Installing the system's Chromium...");
      run("apt-get", "update", "-qq");
      run("apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium");
    }
  }
  if (!testBrowserPath()) console.error("No browser could be installed, so the browser tests cannot run.");
}
