import type { Sound } from "../../src/core/speech.ts";
import type { Timings } from "../../src/protocol/timings.ts";

/** What the driver watches for. */
export interface Watcher {
  /** The side has decided that the player is done. */
  turnEnded(): void;
  /** Handed to the speakers now. */
  speech(sound: Sound): void;
  timings(timings: Timings): void;
}

/** One voice agent under test. */
export interface Side extends AsyncDisposable {
  hear(frame: Float32Array): void;
  /** Stops any reply and forgets the conversation. */
  reset(): Promise<void>;
}

export type StartSide = (watcher: Watcher) => Promise<Side>;
