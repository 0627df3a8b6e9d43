import { setTimeout as sleep } from "node:timers/promises";
import { FRAME_MS, FRAME_SAMPLES } from "../../src/protocol/audio-frames.ts";
import { msOf } from "./recordings.ts";

/** About -66 dBFS. No microphone gives digital silence. */
const HISS = 0.0017;

/** A quiet room, heard through a microphone in real time: a frame is delivered once its last sample is past. */
export class Room implements Disposable {
  readonly #startedAt = performance.now();
  #sounds: { samples: Float32Array; from: number }[] = [];
  #delivered = 0;
  #open = true;

  constructor(deliver: (frame: Float32Array, startedAt: number) => void) {
    void this.#run(deliver);
  }

  /** Returns the time of the sound's first sample. */
  say(samples: Float32Array): number {
    const from = this.#delivered + FRAME_SAMPLES;
    this.#sounds.push({ samples, from });
    return this.#startedAt + msOf(from);
  }

  [Symbol.dispose](): void {
    this.#open = false;
  }

  async #run(deliver: (frame: Float32Array, startedAt: number) => void): Promise<void> {
    for (;;) {
      const startedAt = this.#startedAt + msOf(this.#delivered);
      await sleep(Math.max(0, startedAt + FRAME_MS - performance.now()));
      if (!this.#open) return;
      const frame = Float32Array.from({ length: FRAME_SAMPLES }, (_, index) =>
        this.#sounds.reduce(
          (mixed, { samples, from }) => mixed + (samples[this.#delivered + index - from] ?? 0),
          (Math.random() - 0.5) * HISS,
        ),
      );
      this.#delivered += FRAME_SAMPLES;
      this.#sounds = this.#sounds.filter(({ samples, from }) => from + samples.length > this.#delivered);
      deliver(frame, startedAt);
    }
  }
}
