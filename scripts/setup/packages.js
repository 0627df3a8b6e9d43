import { existsSync } from "node:fs";
import { join } from "node:path";
import { recentNode } from "../../bin/runtime.js";
import { ROOT, readJson, runNode, SETUP_OUTPUT } from "./run.js";

/** @typedef {string | string[] | undefined} Allowed */
/** @typedef {{ version: string, optional?: boolean, os?: Allowed, cpu?: Allowed, libc?: Allowed }} Locked */

/** npm writes this last, so an interrupted install has none. */
const INSTALLED = "node_modules/.package-lock.json";

// The flags that look like defaults undo what an outer "npm pack --dry-run" or "npm run -s" passes down.
const INSTALL = [
  "install",
  "--no-save",
  "--ignore-scripts",
  "--include=dev",
  "--include=optional",
  "--no-audit",
  "--no-fund",
  "--no-global",
  "--no-dry-run",
  "--loglevel=error",
];

/**
 * @param {Allowed} allowed
 * @param {string} value
 */
const allows = (allowed, value) => !allowed || [allowed].flat().includes(value);

/**
 * Of the optional packages, only this system's native builds must be there.
 * @param {Locked} locked
 */
const isNeeded = ({ optional, os, cpu, libc }) =>
  !optional || (os && allows(os, process.platform) && allows(cpu, process.arch) && allows(libc, "glibc"));

export function packagesAreCurrent() {
  if (!existsSync(join(ROOT, INSTALLED))) return false;
  /** @type {Record<string, Locked>[]} */
  const [wanted = {}, installed = {}] = ["package-lock.json", INSTALLED].map(
    (file) => readJson(file).packages,
  );
  return Object.entries(wanted)
    .filter(([path, locked]) => path && isNeeded(locked))
    .every(([path, { version }]) => installed[path]?.version === version && existsSync(join(ROOT, path)));
}

export async function installPackages() {
  const { npm_execpath: npm, npm_node_execpath: hostNode = process.execPath } = process.env;
  if (!npm) throw new Error('Packages are missing. Run this through npm, as in "npm start".');
  console.error("Installing packages (about 2 GB the first time)...");
  await runNode([npm, ...INSTALL], { node: hostNode, stdio: SETUP_OUTPUT });
  // An older Node silently skips the native builds that ask for a newer one.
  if (!packagesAreCurrent()) await runNode([npm, ...INSTALL], { node: recentNode(), stdio: SETUP_OUTPUT });
}
