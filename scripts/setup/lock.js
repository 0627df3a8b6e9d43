import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const RENEW_MS = 5_000;
/** Process ids are reused, so a claim must also be recent. */
const EXPIRES_MS = 60_000;

/** @param {number} pid */
function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** @param {string} folder */
const othersClaim = (folder) =>
  readdirSync(folder).some((name) => {
    const renewedAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Number(name) !== process.pid && isRunning(Number(name)) && Date.now() - renewedAt < EXPIRES_MS;
  });

/**
 * Runs `work` in one process at a time. No library can: this guards the step that installs them.
 * Each process claims in a file of its own and backs off on seeing another's, so the claim of a
 * killed process never has to be taken over, which two waiters could both do.
 * @param {string} folder
 * @param {() => Promise<void>} work
 */
export async function exclusively(folder, work) {
  const own = join(folder, String(process.pid));
  const claim = () => writeFileSync(own, new Date().toISOString());
  mkdirSync(folder, { recursive: true });
  claim();
  for (let tries = 1; othersClaim(folder); tries++) {
    rmSync(own);
    if (tries === 3) console.error("Waiting for another set-up of this folder to finish...");
    await sleep(100 + Math.random() * 200);
    claim();
  }
  const renewal = setInterval(claim, RENEW_MS);
  try {
    await work();
  } finally {
    clearInterval(renewal);
    rmSync(own, { force: true });
  }
}
