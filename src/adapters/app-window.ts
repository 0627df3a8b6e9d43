import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { findBrowser } from "./find-browser.ts";

const FLAGS = [
  "--no-first-run",
  "--no-default-browser-check",
  "--autoplay-policy=no-user-gesture-required",
  // The window is behind the game for most of its life, and must go on listening and speaking.
  "--disable-background-timer-throttling",
  "--disable-backgrounding-occluded-windows",
  "--disable-renderer-backgrounding",
  // A profile that shows one local page has no use for the browser's online services.
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-features=Translate",
  // It stores no passwords, so Linux need not ask to unlock the keyring.
  "--password-store=basic",
];

/** A browser that cannot start, such as a snap that is denied our profile folder, has quit by then. */
const SETTLES_MS = 2_000;

function hasDisplay({ DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env): boolean {
  if (process.platform === "win32" || process.platform === "darwin") return !SSH_CONNECTION;
  return Boolean(DISPLAY || WAYLAND_DISPLAY);
}

function openInAppMode(browser: string, url: string, profileFolder: string): Promise<boolean> {
  const args = [`--app=${url}`, `--user-data-dir=${resolve(profileFolder)}`, ...FLAGS];
  // Later, the size that the player left it at wins.
  if (!existsSync(resolve(profileFolder, "Default"))) args.push("--window-size=1180,800");
  // Chromium refuses to start as root with its sandbox on.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  const child = spawn(browser, args, { detached: true, stdio: "ignore" });
  child.unref();
  return new Promise((opened) => {
    const settling = setTimeout(opened, SETTLES_MS, true);
    const ended = (ok: boolean) => {
      clearTimeout(settling);
      opened(ok);
    };
    child.on("error", () => ended(false));
    // It exits with 0 after handing the page to a window that is already open.
    child.on("exit", (code) => ended(code === 0));
  });
}

/**
 * Shows a page in the user's own Edge, Chrome or Chromium as an app, or else in the default browser.
 * False when nothing could show it. Throws a Fault when `TAGALONG_BROWSER` names no program.
 */
export async function openAppWindow(url: string, profileFolder: string): Promise<boolean> {
  if (!hasDisplay()) return false;
  const browser = findBrowser();
  if (browser && (await openInAppMode(browser, url, profileFolder))) return true;
  const { default: open } = await import("open");
  return open(url).then(
    () => true,
    () => false,
  );
}
