import { randomBytes } from "node:crypto";
import type { Clock } from "../core/clock.ts";
import type { Database } from "../core/database.ts";
import type { Topic } from "../protocol/socket.ts";

/** What every part of memory writes with. */
export interface Ledger {
  database: Database;
  /** Epoch milliseconds, never the same twice, so that whatever follows a checkpoint is later than it. */
  now(): number;
  /** Runs work that reads and then writes with no other such work in between. It must not call itself. */
  alone<Result>(work: () => Promise<Result>): Promise<Result>;
  changed(topic: Topic): void;
}

export function createLedger(database: Database, clock: Clock, changed: Ledger["changed"]): Ledger {
  let last = 0;
  let queue: Promise<unknown> = Promise.resolve();
  return {
    database,
    changed,
    now() {
      last = Math.max(last + 1, clock.date().getTime());
      return last;
    },
    alone(work) {
      const result = queue.then(work);
      queue = result.catch(() => {});
      return result;
    },
  };
}

export const newId = (): string => randomBytes(6).toString("hex");
export const iso = (ms: number): string => new Date(ms).toISOString();
