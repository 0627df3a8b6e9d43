import { Fault } from "../../core/fault.ts";
import type { Settings } from "../../core/settings.ts";
import type { Thinker } from "../../core/thinker.ts";
import type { Facts } from "../facts/facts.ts";
import type { Forgetting } from "../facts/forgetting.ts";
import type { Ledger } from "../ledger.ts";
import type { Games } from "../playthroughs/games.ts";
import type { upkeepSettings } from "./settings.ts";

export interface UpkeepParts extends Ledger {
  facts: Facts;
  forgetting: Forgetting;
  games: Games;
  thinker: Thinker;
  settings: Settings<typeof upkeepSettings>;
  logFault(error: unknown): void;
}

/** A model that trickles on for ever never stalls, so each question gets a deadline. */
export function withDeadline({ thinker, settings }: UpkeepParts): Thinker {
  return {
    ...thinker,
    async ask(question, signal) {
      const seconds = settings.current.memory_job_seconds;
      const deadline = AbortSignal.timeout(Math.ceil(seconds * 1_000));
      return thinker.ask(question, AbortSignal.any([signal, deadline])).catch((error) => {
        if (!deadline.aborted || signal.aborted) throw error;
        const advice = `The model took over ${seconds} s on memory's background work. Allow it longer in Settings.`;
        throw new Fault("upstream", "model_too_slow", advice);
      });
    },
  };
}

/** The turn that needs a missing or failing model reports it, so background work does not. */
export const isModelFault = (error: unknown): boolean =>
  error instanceof Fault && error.kind !== "storage" && error.code !== "unexpected";
