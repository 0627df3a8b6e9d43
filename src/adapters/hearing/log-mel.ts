import FFT from "fft.js";
import { MIC_RATE } from "../../protocol/audio-frames.ts";
import { TURN_WINDOW_SAMPLES } from "./turn-window.ts";

const WINDOW = 400;
const HOP = 160;
const BINS = WINDOW / 2 + 1;
export const MEL_BANDS = 80;
export const MEL_FRAMES = TURN_WINDOW_SAMPLES / HOP;

/** fft.js takes only powers of two, so 400 points are 25 interleaved transforms of 16. */
const PART = 16;
const PARTS = WINDOW / PART;
const fft = new FFT(PART);
const cosine = Float64Array.from({ length: WINDOW }, (_, step) => Math.cos((2 * Math.PI * step) / WINDOW));
const sine = Float64Array.from({ length: WINDOW }, (_, step) => Math.sin((2 * Math.PI * step) / WINDOW));
const hann = cosine.map((value) => 0.5 - 0.5 * value);

/** Slaney's scale: linear up to 1 kHz, which is mel 15, and logarithmic above. */
const LOG_STEP = Math.log(6.4) / 27;
const hertzOf = (mel: number) => (mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(LOG_STEP * (mel - 15)));
const MEL_STEP = (15 + Math.log(MIC_RATE / 2 / 1000) / LOG_STEP) / (MEL_BANDS + 1);
const BIN_HERTZ = MIC_RATE / WINDOW;

const filters = Array.from({ length: MEL_BANDS }, (_, band) => {
  const low = hertzOf(band * MEL_STEP);
  const centre = hertzOf((band + 1) * MEL_STEP);
  const high = hertzOf((band + 2) * MEL_STEP);
  const firstBin = Math.ceil(low / BIN_HERTZ);
  const weights = Float64Array.from({ length: Math.floor(high / BIN_HERTZ) - firstBin + 1 }, (_, index) => {
    const hertz = (firstBin + index) * BIN_HERTZ;
    return (Math.min((hertz - low) / (centre - low), (high - hertz) / (high - centre)) * 2) / (high - low);
  });
  return { firstBin, weights };
});

const part = new Float64Array(PART);
const partSpectrum = new Float64Array(PART * 2);
const real = new Float64Array(BINS);
const imaginary = new Float64Array(BINS);

function transform(signal: Float32Array, start: number): void {
  real.fill(0);
  imaginary.fill(0);
  for (let offset = 0; offset < PARTS; offset++) {
    for (let index = 0, at = offset; index < PART; index++, at += PARTS) {
      part[index] = (signal[start + at] ?? 0) * (hann[at] ?? 0);
    }
    fft.realTransform(partSpectrum, part);
    fft.completeSpectrum(partSpectrum);
    for (let bin = 0; bin < BINS; bin++) {
      const re = partSpectrum[(bin % PART) * 2] ?? 0;
      const im = partSpectrum[(bin % PART) * 2 + 1] ?? 0;
      const cos = cosine[(bin * offset) % WINDOW] ?? 0;
      const sin = sine[(bin * offset) % WINDOW] ?? 0;
      real[bin] = (real[bin] ?? 0) + re * cos + im * sin;
      imaginary[bin] = (imaginary[bin] ?? 0) + im * cos - re * sin;
    }
  }
}

/** The window, silent in front, at zero mean and unit variance, with half a frame mirrored at each end. */
function normalised(spoken: Float32Array): Float32Array {
  let sum = 0;
  let squares = 0;
  for (let index = 0; index < spoken.length; index++) {
    sum += spoken[index] ?? 0;
    squares += (spoken[index] ?? 0) ** 2;
  }
  const mean = sum / TURN_WINDOW_SAMPLES;
  const scale = 1 / Math.sqrt(squares / TURN_WINDOW_SAMPLES - mean ** 2 + 1e-7);
  const edge = WINDOW / 2;
  const signal = new Float32Array(TURN_WINDOW_SAMPLES + WINDOW);
  signal.set(spoken, edge + TURN_WINDOW_SAMPLES - spoken.length);
  for (let index = 0; index < signal.length; index++) signal[index] = ((signal[index] ?? 0) - mean) * scale;
  signal.set(signal.subarray(edge + 1, WINDOW + 1).toReversed());
  signal.set(signal.subarray(-WINDOW - 1, -edge - 1).toReversed(), signal.length - edge);
  return signal;
}

/** Whisper's features for the last 8 seconds, band by band, as Smart Turn was trained on them. */
export function logMel(samples: Float32Array): Float32Array {
  const spoken = samples.subarray(-TURN_WINDOW_SAMPLES);
  const signal = normalised(spoken);
  // Frames that hold only padding are all alike, so the last of them stands for the rest.
  const firstFrame = Math.max(0, Math.floor((TURN_WINDOW_SAMPLES - spoken.length - WINDOW / 2) / HOP));
  const features = new Float32Array(MEL_BANDS * MEL_FRAMES);
  let loudest = Number.NEGATIVE_INFINITY;
  for (let frame = firstFrame; frame < MEL_FRAMES; frame++) {
    transform(signal, frame * HOP);
    filters.forEach(({ firstBin, weights }, band) => {
      let power = 0;
      for (let index = 0, bin = firstBin; index < weights.length; index++, bin++) {
        power += (weights[index] ?? 0) * ((real[bin] ?? 0) ** 2 + (imaginary[bin] ?? 0) ** 2);
      }
      const level = Math.log10(Math.max(power, 1e-10));
      loudest = Math.max(loudest, level);
      const row = band * MEL_FRAMES;
      if (frame === firstFrame) features.fill(level, row, row + frame);
      features[row + frame] = level;
    });
  }
  for (let index = 0; index < features.length; index++) {
    features[index] = (Math.max(features[index] ?? 0, loudest - 8) + 4) / 4;
  }
  return features;
}
