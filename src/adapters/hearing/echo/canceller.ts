import { FRAME_SAMPLES } from "../../../protocol/audio-frames.ts";
import {
  addProduct,
  BINS,
  dot,
  emptySpectrum,
  frameOf,
  powerAt,
  type Spectrum,
  scaled,
  spectrumOf,
} from "./spectrum.ts";

/** How much of a room's ring is modelled: 192 ms. */
export const ROOM_FRAMES = 6;
/** Before anything is known, each frame of the ring is expected to be this much weaker than the last. */
const RING_FADE = 0.4;
/** How much of the echo's path is expected to change in a frame, as heads move and clocks drift. */
const DRIFT = 0.004;

export interface Cancelled {
  samples: Float32Array;
  /** For each bin, the power of the echo that the filter knows it may have missed. */
  doubt: Float64Array;
}

/**
 * Learns the way from the speakers to the microphone and subtracts what comes along it: a partitioned
 * frequency-domain Kalman filter, which slows its own learning while the player talks.
 */
export class Canceller {
  readonly #parts: { path: Spectrum; variance: Float64Array }[];
  readonly #unexplained = new Float64Array(BINS);

  /** `gain` is a guess at the echo's power over that of what was played. */
  constructor(gain: number) {
    this.#parts = Array.from({ length: ROOM_FRAMES }, (_, age) => ({
      path: emptySpectrum(),
      variance: new Float64Array(BINS).fill(gain * RING_FADE ** age),
    }));
  }

  /** `played` holds the blocks that may be sounding in this frame, newest first. */
  cancel(mic: Float32Array, played: Spectrum[]): Cancelled {
    const parts = this.#parts.map((part, age) => ({ ...part, source: played[age] ?? emptySpectrum() }));
    const expected = emptySpectrum();
    const doubt = new Float64Array(BINS);
    for (const { path, variance, source } of parts) {
      addProduct(expected, path, source, 1);
      for (let bin = 0; bin < BINS; bin++) {
        doubt[bin] = (doubt[bin] ?? 0) + ((variance[bin] ?? 0) * powerAt(source, bin)) / 2;
      }
    }
    const echo = frameOf(expected, FRAME_SAMPLES);
    const left = mic.map((sample, index) => sample - (echo[index] ?? 0));

    const error = spectrumOf(left, FRAME_SAMPLES);
    const total = doubt.map((power, bin) => {
      this.#unexplained[bin] = ((this.#unexplained[bin] ?? 0) + powerAt(error, bin)) / 2;
      return 2 * power + (this.#unexplained[bin] ?? 0) + 1e-9;
    });
    for (const { path, variance, source } of parts) {
      const stepAt = (bin: number) => (variance[bin] ?? 0) / (total[bin] ?? 1);
      addProduct(path, scaled(error, stepAt), source, -1);
      // A part is one frame long; the rest of its block would wrap around.
      path.set(spectrumOf(frameOf(path, 0)));
      for (let bin = 0; bin < BINS; bin++) {
        const learnt = (stepAt(bin) * powerAt(source, bin)) / 2;
        const drifted = powerAt(source, bin) > 0 ? DRIFT * powerAt(path, bin) : 0;
        variance[bin] = (variance[bin] ?? 0) * (1 - learnt) + drifted;
      }
    }
    return { samples: withoutRemains(left, echo), doubt };
  }
}

/** A turn of the volume knob leaves a plain copy of the expected echo, long before the filter follows it. */
function withoutRemains(left: Float32Array, echo: Float32Array): Float32Array {
  const shared = dot(left, echo);
  const energy = dot(echo, echo);
  if (shared ** 2 <= 0.3 * energy * dot(left, left)) return left;
  const share = Math.max(-1, Math.min(3, shared / energy));
  return left.map((sample, index) => sample - share * (echo[index] ?? 0));
}
