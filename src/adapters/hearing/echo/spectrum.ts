import FFT from "fft.js";
import { FRAME_SAMPLES } from "../../../protocol/audio-frames.ts";

/** Every transform spans two frames. */
export const BLOCK = FRAME_SAMPLES * 2;
export const BINS = BLOCK / 2 + 1;

/** Real and imaginary parts in turn, for each of the `BINS`. */
export type Spectrum = Float64Array;

const fft = new FFT(BLOCK);
const block = new Float64Array(BLOCK);
const whole = new Float64Array(BLOCK * 2);
const restored = new Float64Array(BLOCK * 2);

export const emptySpectrum = (): Spectrum => new Float64Array(BINS * 2);

/** The samples stand at `offset` in a block of silence. */
export function spectrumOf(samples: Float32Array, offset = 0): Spectrum {
  block.fill(0).set(samples, offset);
  fft.realTransform(whole, block);
  return whole.slice(0, BINS * 2);
}

/** One frame of the block that has this spectrum. */
export function frameOf(spectrum: Spectrum, offset: number): Float32Array {
  whole.set(spectrum);
  fft.completeSpectrum(whole);
  fft.inverseTransform(restored, whole);
  const frame = new Float32Array(FRAME_SAMPLES);
  for (let index = 0; index < FRAME_SAMPLES; index++) frame[index] = restored[(offset + index) * 2] ?? 0;
  return frame;
}

export const powerAt = (spectrum: Spectrum, bin: number): number =>
  (spectrum[bin * 2] ?? 0) ** 2 + (spectrum[bin * 2 + 1] ?? 0) ** 2;

/** Adds `a` times `b` to `sum`; with `sign` -1, `a` times the conjugate of `b`. */
export function addProduct(sum: Spectrum, a: Spectrum, b: Spectrum, sign: 1 | -1): void {
  for (let re = 0, im = 1; re < sum.length; re += 2, im += 2) {
    const bRe = b[re] ?? 0;
    const bIm = (b[im] ?? 0) * sign;
    sum[re] = (sum[re] ?? 0) + (a[re] ?? 0) * bRe - (a[im] ?? 0) * bIm;
    sum[im] = (sum[im] ?? 0) + (a[re] ?? 0) * bIm + (a[im] ?? 0) * bRe;
  }
}

export function scaled(spectrum: Spectrum, gainAt: (bin: number) => number): Spectrum {
  const result = emptySpectrum();
  for (let bin = 0; bin < BINS; bin++) {
    const gain = gainAt(bin);
    result[bin * 2] = (spectrum[bin * 2] ?? 0) * gain;
    result[bin * 2 + 1] = (spectrum[bin * 2 + 1] ?? 0) * gain;
  }
  return result;
}

export function dot(a: Float32Array | Float64Array, b: Float32Array | Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

const hann = Float32Array.from(
  { length: FRAME_SAMPLES },
  (_, index) => Math.sin((Math.PI * (index + 0.5)) / FRAME_SAMPLES) ** 2,
);

export const tapered = (frame: Float32Array): Float32Array =>
  frame.map((sample, index) => sample * (hann[index] ?? 0));
