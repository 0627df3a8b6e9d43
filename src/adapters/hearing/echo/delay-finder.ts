import { FRAME_SAMPLES } from "../../../protocol/audio-frames.ts";
import {
  addProduct,
  BLOCK,
  dot,
  emptySpectrum,
  frameOf,
  powerAt,
  type Spectrum,
  scaled,
  spectrumOf,
  tapered,
} from "./spectrum.ts";

/** An echo is looked for up to 512 ms after its sound. */
export const SEARCH_FRAMES = 16;
/** A faint echo takes long to show, while a known one that moves must be followed at once. */
const MEMORY = { searching: 0.96, following: 0.85 };
/** In standard deviations. Two unrelated voices stay below it. */
const CLEAR_PEAK = 8;
/** 125 Hz to 5 kHz: where small speakers and synthetic voices both have something to give. */
const FIRST_BIN = 8;
const LAST_BIN = 320;

/** Keeps only the phase, so that a voice's pitch does not pass for a delay. */
const whitened = (spectrum: Spectrum) =>
  scaled(spectrum, (bin) =>
    bin < FIRST_BIN || bin > LAST_BIN ? 0 : 1 / Math.sqrt(powerAt(spectrum, bin) + 1e-7),
  );

/** Cross-correlates the microphone with what was played (GCC-PHAT), one frame of lags at a time. */
export class DelayFinder {
  readonly #played: Spectrum[] = [];
  readonly #cross = Array.from({ length: SEARCH_FRAMES }, emptySpectrum);

  /** `played` is the last two frames. */
  add(mic: Float32Array, played: Float32Array, aim: keyof typeof MEMORY): void {
    const memory = MEMORY[aim];
    this.#played.unshift(whitened(spectrumOf(played)));
    this.#played.splice(SEARCH_FRAMES);
    const heard = whitened(spectrumOf(tapered(mic), FRAME_SAMPLES));
    this.#cross.forEach((cross, lag) => {
      for (let index = 0; index < cross.length; index++) cross[index] = (cross[index] ?? 0) * memory;
      const source = this.#played[lag];
      if (source) addProduct(cross, heard, source, -1);
    });
  }

  /** In samples; undefined when no echo stands out. */
  find(): number | undefined {
    // The floor keeps the faded remains of an old peak from counting.
    const energy = Math.max(LAST_BIN - FIRST_BIN, ...this.#cross.map((cross) => dot(cross, cross)));
    let highest = (CLEAR_PEAK * Math.sqrt(2 * energy)) / BLOCK;
    let delay: number | undefined;
    this.#cross.forEach((cross, lag) => {
      frameOf(cross, 0).forEach((value, offset) => {
        if (Math.abs(value) <= highest) return;
        highest = Math.abs(value);
        delay = lag * FRAME_SAMPLES + offset;
      });
    });
    return delay;
  }
}
