import type { Sound } from "../../../core/speech.ts";
import { activeLevel, envelope, peakOf } from "../loudness.ts";

export const NO_SOUND: Sound = { samples: new Float32Array(0), sampleRate: 24_000 };

const WINDOW_MS = 5;
/** 40 dB below the loudest moment: under a soft "f" or "h", over the engines' hiss. */
const SILENCE_RATIO = 0.01;
/** Kept beyond the last audible window, since a final consonant dies away slowly. */
const DECAY_WINDOWS = 6;
/** -20 dBFS, which leaves room for speech's peaks. */
const TARGET_LEVEL = 0.1;
const MAX_PEAK = 0.95;
/** Near-silence is not raised into noise. */
const MAX_GAIN = 10;

/** Chunks play back to back, so each carries the pause that its closing punctuation calls for. */
export function pauseAfterMs(text: string): number {
  const mark = text.replace(/[\s"'”’»)\]]+$/u, "").at(-1) ?? "";
  if (/[.!?…。！？।]/.test(mark)) return 300;
  if (/[;:—–；：]/.test(mark)) return 200;
  if (/[,，、]/.test(mark)) return 130;
  return 20;
}

/** Starts at the first sound, ends with a pause that suits `text`, and is as loud as every other chunk. */
export function finishChunk({ samples, sampleRate }: Sound, text: string, speed: number): Sound {
  const window = Math.round((sampleRate * WINDOW_MS) / 1000);
  const levels = envelope(samples, window);
  const floor = peakOf(levels) * SILENCE_RATIO;
  const first = levels.findIndex((level) => level > floor);
  if (first < 0) return { ...NO_SOUND, sampleRate };
  const last = levels.findLastIndex((level) => level > floor);
  const voiced = samples.subarray(Math.max(0, first - 1) * window, (last + 1 + DECAY_WINDOWS) * window);

  const gain = Math.min(TARGET_LEVEL / activeLevel(levels), MAX_PEAK / peakOf(voiced), MAX_GAIN);
  const pause = Math.round((pauseAfterMs(text) / speed / 1000) * sampleRate);
  const shaped = new Float32Array(voiced.length + pause);
  voiced.forEach((sample, index) => {
    // A cut in mid-wave would click.
    const fade = Math.min(1, index / window, (voiced.length - 1 - index) / window);
    shaped[index] = sample * gain * fade;
  });
  return { samples: shaped, sampleRate };
}
