import { joinSamples } from "../core/speech.ts";
import { FRAME_MS } from "../protocol/audio-frames.ts";

/** The recent frames of one stream, addressed by audio time. Kept in memory only. */
export class Tape {
  #frames: { samples: Float32Array; arrivedAtMs: number }[] = [];
  #firstIndex = 0;

  get endMs(): number {
    return (this.#firstIndex + this.#frames.length) * FRAME_MS;
  }

  append(samples: Float32Array, arrivedAtMs: number): void {
    this.#frames.push({ samples, arrivedAtMs });
  }

  forgetBefore(audioMs: number): void {
    const count = this.#place(audioMs);
    this.#frames.splice(0, count);
    this.#firstIndex += count;
  }

  /** Whatever is still held of that stretch. */
  slice(fromMs: number, toMs: number): Float32Array {
    return joinSamples(
      this.#frames.slice(this.#place(fromMs), this.#place(toMs)).map(({ samples }) => samples),
    );
  }

  /** The clock's time when the frame that ends at `audioMs` came in. */
  arrivalOf(audioMs: number): number | undefined {
    return this.#frames[this.#place(audioMs) - 1]?.arrivedAtMs;
  }

  #place(audioMs: number): number {
    return Math.max(0, Math.round(audioMs / FRAME_MS) - this.#firstIndex);
  }
}
