import { setImmediate } from "node:timers/promises";
import { joinSamples, type Sound } from "../../core/speech.ts";

/** The library refuses higher rates. Only their ratio matters to it, so both can be scaled down. */
const LIBRARY_MAX_RATE = 192_000;
/** Small enough that the event loop gets a turn every few milliseconds. */
const BLOCK_SAMPLES = 16_384;

/** Band-limited conversion that keeps the sound's length and timing. */
export async function resample(sound: Sound, sampleRate: number): Promise<Sound> {
  if (sound.sampleRate === sampleRate) return sound;
  const { create } = (await import("@alexanderolsen/libsamplerate-js")).default;
  const scale = 2 ** Math.ceil(Math.log2(Math.max(1, sound.sampleRate / LIBRARY_MAX_RATE)));
  const converter = await create(1, sound.sampleRate / scale, sampleRate / scale);
  try {
    const parts: Float32Array[] = [];
    for (let start = 0; start < sound.samples.length; start += BLOCK_SAMPLES) {
      parts.push(converter.full(sound.samples.subarray(start, start + BLOCK_SAMPLES)));
      await setImmediate();
    }
    // The filter holds back the last samples until something follows them.
    parts.push(converter.full(new Float32Array(BLOCK_SAMPLES)));
    const length = Math.round((sound.samples.length * sampleRate) / sound.sampleRate);
    return { samples: joinSamples(parts).slice(0, length), sampleRate };
  } finally {
    converter.destroy();
  }
}
