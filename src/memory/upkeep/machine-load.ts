import { cpus } from "node:os";
import { unlessAborted } from "../../core/abort.ts";
import type { Clock } from "../../core/clock.ts";

const SAMPLE_MS = 2_000;

const busyMs = () => cpus().reduce((total, { times }) => total + times.user + times.nice + times.sys, 0);

/** How many cores' worth of work the whole computer is doing. */
export async function busyCores(clock: Clock, signal: AbortSignal): Promise<number> {
  const [before, startedAt] = [busyMs(), clock.now()];
  const { promise, resolve } = Promise.withResolvers<void>();
  await unlessAborted(promise, signal).finally(clock.after(SAMPLE_MS, resolve));
  return (busyMs() - before) / (clock.now() - startedAt);
}
