export interface Clock {
  /** Monotonic milliseconds. */
  now(): number;
  date(): Date;
  /** Returns the way to cancel it. */
  after(delayMs: number, run: () => void): () => void;
}

export const systemClock: Clock = {
  now: () => performance.now(),
  date: () => new Date(),
  after(delayMs, run) {
    const timer = setTimeout(run, delayMs);
    return () => clearTimeout(timer);
  },
};
