import { FRAME_SAMPLES } from "../../../protocol/audio-frames.ts";
import { BINS, BLOCK, frameOf, powerAt, scaled, spectrumOf } from "./spectrum.ts";

/** In bins of 15.6 Hz; wider with frequency, as hearing is. */
const EDGES = [0, 10, 20, 30, 42, 56, 72, 92, 116, 146, 182, 226, 280, 344, 420, BINS];
export const BANDS = EDGES.length - 1;
/** From 3.5 kHz. */
export const FIRST_HISS_BAND = 11;

/** One number for each band. */
export type Bands = Float64Array;

export const bandsOf = (valueAt: (band: number) => number): Bands =>
  new Float64Array(BANDS).map((_, band) => valueAt(band));

export const sumByBand = (valueAt: (bin: number) => number): Bands =>
  bandsOf((band) => {
    let sum = 0;
    for (let bin = EDGES[band] ?? 0; bin < (EDGES[band + 1] ?? 0); bin++) sum += valueAt(bin);
    return sum;
  });

/** Flat in the middle, so that a sound which starts late in the frame still counts. */
const FADE = 64;
const fade = Float32Array.from({ length: FRAME_SAMPLES }, (_, index) => {
  const fromEdge = Math.min(FADE, index + 0.5, FRAME_SAMPLES - index - 0.5);
  return Math.sin((Math.PI * fromEdge) / FADE / 2) ** 2;
});

export function powerByBand(frame: Float32Array): Bands {
  const spectrum = spectrumOf(frame.map((sample, index) => sample * (fade[index] ?? 0)));
  return sumByBand((bin) => powerAt(spectrum, bin));
}

/** Each bin's place among the bands' centres, so that gains slope from one band to the next. */
const places = new Float64Array(BINS).map((_, bin) => {
  const band = EDGES.findLastIndex((edge) => edge <= bin);
  const [low = 0, high = BINS] = EDGES.slice(band);
  return Math.max(0, Math.min(BANDS - 1, band + (bin - low) / (high - low) - 0.5));
});

/** Filters a frame without delaying it: its own mirror image stands in for the samples still to come. */
export function withGains(previous: Float32Array, frame: Float32Array, gains: Bands): Float32Array {
  const margin = FRAME_SAMPLES / 2;
  const block = new Float32Array(BLOCK);
  block.set(previous.subarray(margin));
  block.set(frame, margin);
  block.set(frame.subarray(margin).toReversed(), margin + FRAME_SAMPLES);
  const gainAt = (bin: number) => {
    const place = places[bin] ?? 0;
    const below = gains[Math.floor(place)] ?? 1;
    return below + ((gains[Math.ceil(place)] ?? 1) - below) * (place % 1);
  };
  return frameOf(scaled(spectrumOf(block), gainAt), margin);
}
