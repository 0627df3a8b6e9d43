import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */

/** @type {NodeJS.Signals[]} */
const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * Runs a program to its end, passing on the signals that this process gets meanwhile.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @returns {Promise<Ending>}
 */
export async function runChild(program, args, options) {
  const child = spawn(program, args, options);
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    // A Windows console signals the child itself, and kill() there would deny it a clean stop.
    if (process.platform !== "win32") child.kill(signal);
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  try {
    const [code, signal] = await once(child, "exit");
    return { code, signal };
  } finally {
    for (const signal of FORWARDED) process.off(signal, forward);
  }
}

/**
 * Ends this process the way that a child ended.
 * @param {Ending} ending
 * @returns {never}
 */
export function endLike({ code, signal }) {
  if (signal && FORWARDED.includes(signal)) process.kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : code);
}
