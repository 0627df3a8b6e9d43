import { createScheduler, type Scheduler } from "../agent/scheduler.ts";
import type { Clock } from "../core/clock.ts";

/** The language model's queue, and a second one for indexing. Speech stops both, and neither waits for the other. */
export function createSchedulers(clock: Clock, onError: (error: unknown) => void) {
  const [language, indexing] = [createScheduler(clock, onError), createScheduler(clock, onError)];
  const scheduler: Scheduler = {
    ...language,
    reserve() {
      const releases = [language.reserve(), indexing.reserve()];
      return () => {
        for (const release of releases) release();
      };
    },
    close() {
      language.close();
      indexing.close();
    },
  };
  return { scheduler, whenQuiet: indexing.whenIdle };
}
