import { setImmediate as settle } from "node:timers/promises";

/** Time moves only in `advance`, and every promise that can settle does so before it moves on. */
export function manualClock() {
  const timers = new Set();
  let nowMs = 0;
  const clock = {
    now: () => nowMs,
    date: () => new Date(Date.UTC(2030, 0, 1) + nowMs),
    after(delayMs, run) {
      const timer = { atMs: nowMs + delayMs, run };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    sleep: (delayMs, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        signal?.addEventListener("abort", () => reject(signal.reason));
        clock.after(delayMs, resolve);
      }),
    async advance(ms) {
      const endMs = nowMs + ms;
      for (;;) {
        await settle();
        const [next] = [...timers].filter(({ atMs }) => atMs <= endMs).sort((a, b) => a.atMs - b.atMs);
        if (!next) break;
        timers.delete(next);
        nowMs = next.atMs;
        next.run();
      }
      nowMs = endMs;
    },
  };
  return clock;
}
