import { spawnSync } from "node:child_process";
import { tool } from "../../scripts/setup/run.js";
import { testBrowserPath } from "../support/browser.ts";

const run = (program, ...args) =>
  spawnSync(program, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });

export async function prepareBrowser() {
  if (testBrowserPath()) return;
  console.error("No Chrome, Edge or Chromium is installed. Downloading Playwright's Chromium...");
  const isLinuxRoot = process.platform === "linux" && process.getuid() === 0;
  // A bare Linux lacks the libraries that it needs, and only root can add them.
  const libraries = isLinuxRoot ? ["--with-deps"] : [];
  run(process.execPath, tool("playwright-core"), "install", "chromium", "--no-shell", ...libraries);
  if (!testBrowserPath() && isLinuxRoot) {
    console.error("That failed. Installing the system's Chromium...");
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium");
  }
  if (!testBrowserPath()) console.error("No browser could be installed, so the browser tests cannot run.");
}
