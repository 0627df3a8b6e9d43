import type { Clock } from "../core/clock.ts";

type Job = (signal: AbortSignal) => Promise<void>;

interface Waiting {
  job: Job;
  /** How long the player must have been quiet. */
  idleMs: number;
  askedAt: number;
}

export type Scheduler = ReturnType<typeof createScheduler>;

/** Owns the language model: background jobs run one at a time, and only while nobody is talking. */
export function createScheduler(clock: Clock, onError: (error: unknown) => void) {
  const waiting = new Map<string, Waiting>();
  let reservations = 0;
  let quietSince = clock.now();
  let running: AbortController | undefined;
  let cancelTimer = () => {};

  async function run(key: string, entry: Waiting) {
    const controller = new AbortController();
    running = controller;
    waiting.delete(key);
    try {
      await entry.job(controller.signal);
    } catch (error) {
      if (!controller.signal.aborted) onError(error);
      else if (!waiting.has(key)) waiting.set(key, entry);
    }
    running = undefined;
    schedule();
  }

  function schedule() {
    cancelTimer();
    // Only the player restarts a wait, or frequent short jobs would keep a patient one out for ever.
    const dueAt = ({ askedAt, idleMs }: Waiting) => Math.max(askedAt, quietSince) + idleMs;
    const [next] = [...waiting].sort(([, a], [, b]) => dueAt(a) - dueAt(b));
    if (next && reservations === 0 && !running)
      cancelTimer = clock.after(Math.max(0, dueAt(next[1]) - clock.now()), () => void run(...next));
  }

  /** Aborts the running job, which is tried again once every reservation has been given back. */
  function reserve(): () => void {
    let held = true;
    reservations++;
    cancelTimer();
    running?.abort();
    return () => {
      if (!held) return;
      held = false;
      reservations--;
      quietSince = clock.now();
      schedule();
    };
  }

  return {
    reserve,
    /** Replaces a waiting job of the same key. */
    whenIdle(key: string, idleMs: number, job: Job): void {
      waiting.set(key, { job, idleMs, askedAt: clock.now() });
      schedule();
    },
    close: () => void reserve(),
  };
}
