import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runChild } from "../../bin/child.js";
import { recentNode } from "../../bin/runtime.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} path From the checkout's root. */
export const readJson = (path) => JSON.parse(readFileSync(join(ROOT, path), "utf8"));

/** A program that failed, and has printed why. */
export class Failed extends Error {
  /** @param {import("../../bin/child.js").Ending} ending */
  constructor(ending) {
    super();
    this.ending = ending;
  }
}

/**
 * Set-up prints to standard error alone: standard output belongs to the command that it prepares for.
 * @type {import("node:child_process").StdioOptions}
 */
export const SETUP_OUTPUT = ["ignore", 2, 2];

/**
 * Runs a script in the checkout, on a recent Node unless `node` names another.
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions & { node?: string }} options
 */
export async function runNode(args, { node = recentNode(), ...options } = {}) {
  const ending = await runChild(node, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (ending.code !== 0) throw new Failed(ending);
}

/**
 * The script behind a package's command. Its shim in node_modules/.bin would need a shell on Windows.
 * @param {string} name
 * @param {string} command
 */
export const tool = (name, command = name) =>
  join(ROOT, "node_modules", name, readJson(`node_modules/${name}/package.json`).bin[command]);
