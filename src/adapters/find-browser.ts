import { statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { Fault } from "../core/fault.ts";

const WINDOWS_PROGRAMS = [
  "Microsoft/Edge/Application/msedge.exe",
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
];
const MAC_APPS = ["Google Chrome", "Microsoft Edge", "Chromium"];
const LINUX_COMMANDS = [
  "google-chrome-stable",
  "google-chrome",
  "microsoft-edge-stable",
  "microsoft-edge",
  "chromium",
  "chromium-browser",
];

const isFile = (path: string): boolean => {
  try {
    return statSync(path).isFile();
  } catch {
    // PATH may name folders that are gone or closed to this user.
    return false;
  }
};

const onPath = (command: string, env: NodeJS.ProcessEnv): string[] =>
  (env.PATH ?? "")
    .split(delimiter)
    .filter(isAbsolute)
    .map((folder) => join(folder, command));

function usualPlaces(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  if (platform === "win32") {
    const roots = [env["ProgramFiles(x86)"], env.ProgramFiles, env.LOCALAPPDATA];
    return WINDOWS_PROGRAMS.flatMap((program) => roots.flatMap((root) => (root ? join(root, program) : [])));
  }
  if (platform === "darwin") {
    const roots = ["/Applications", join(homedir(), "Applications")];
    return MAC_APPS.flatMap((app) => roots.map((root) => join(root, `${app}.app`, "Contents/MacOS", app)));
  }
  return LINUX_COMMANDS.flatMap((command) => onPath(command, env));
}

/** The user's own Edge, Chrome or Chromium. `TAGALONG_BROWSER`, a path or a command, replaces the search. */
export function findBrowser(env = process.env, platform = process.platform): string | undefined {
  const chosen = env.TAGALONG_BROWSER?.trim();
  if (!chosen) return usualPlaces(env, platform).find(isFile);
  const found = [...onPath(chosen, env), ...onPath(`${chosen}.exe`, env), resolve(chosen)].find(isFile);
  if (found) return found;
  const advice = `TAGALONG_BROWSER is "${chosen}", which is no program. Give the path of Edge, Chrome or Chromium, or unset it.`;
  throw new Fault("input", "browser_not_found", advice);
}
