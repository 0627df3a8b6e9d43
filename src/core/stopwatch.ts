import type { Stage, StageName, Timings } from "../protocol/timings.ts";
import type { Clock } from "./clock.ts";

/** Collects one turn's stage timings, counted from the moment the player stopped. */
export class Stopwatch {
  readonly #clock: Clock;
  readonly #originMs: number;
  readonly #stages: Stage[] = [];

  constructor(clock: Clock, originMs = clock.now()) {
    this.#clock = clock;
    this.#originMs = originMs;
  }

  /** Times are the clock's own. */
  add(name: StageName, startMs: number, endMs = this.#clock.now()): void {
    this.#stages.push({ name, start_ms: this.#since(startMs), end_ms: this.#since(endMs) });
  }

  /** Returns the way to end the stage; only its first call counts. */
  begin(name: StageName): () => void {
    let startMs: number | undefined = this.#clock.now();
    return () => {
      if (startMs !== undefined) this.add(name, startMs);
      startMs = undefined;
    };
  }

  time<Value>(name: StageName, work: () => Promise<Value>): Promise<Value> {
    const end = this.begin(name);
    return work().finally(end);
  }

  read(): Timings {
    const endOf = (name: StageName) => this.#stages.find((stage) => stage.name === name)?.end_ms ?? null;
    return {
      stages: this.#stages.toSorted((a, b) => a.start_ms - b.start_ms),
      first_token_ms: endOf("first_token"),
      first_audio_ms: endOf("playback"),
      total_ms: this.#since(this.#clock.now()),
    };
  }

  #since(atMs: number): number {
    return Math.max(0, Math.round(atMs - this.#originMs));
  }
}
