import { FRAME_SAMPLES, MIC_RATE } from "../../../protocol/audio-frames.ts";
import { lowPassTap } from "./low-pass.ts";
import { CONTEXT_RATE } from "./messages.ts";
import { peakOf } from "./peak.ts";

const FACTOR = CONTEXT_RATE / MIC_RATE;
const HALF_WIDTH = 64;
/** Leaves the filter room to close before 8 kHz, above which sound would fold back onto speech. */
const CUTOFF_HZ = 7_200;
const TAPS = Float32Array.from({ length: 2 * HALF_WIDTH + 1 }, (_, index) =>
  lowPassTap(index - HALF_WIDTH, CUTOFF_HZ / CONTEXT_RATE, HALF_WIDTH),
);
const HISTORY = TAPS.length - 1;

/** Takes the context's render blocks, and returns a 16 kHz frame whenever it has a whole one. */
export function createDecimator(): (block: Float32Array) => Float32Array | undefined {
  const input = new Float32Array(HISTORY + FRAME_SAMPLES * FACTOR);
  let filled = HISTORY;

  return (block) => {
    input.set(block, filled);
    filled += block.length;
    if (filled < input.length) return undefined;
    const frame = new Float32Array(FRAME_SAMPLES);
    // What the app plays is nearly always silence, which needs no filtering.
    const silent = peakOf(input) === 0;
    for (let index = 0; index < FRAME_SAMPLES && !silent; index++) {
      let sum = 0;
      for (let tap = 0; tap < TAPS.length; tap++)
        sum += (TAPS[tap] ?? 0) * (input[index * FACTOR + tap] ?? 0);
      frame[index] = sum;
    }
    input.copyWithin(0, -HISTORY);
    filled = HISTORY;
    return frame;
  };
}
