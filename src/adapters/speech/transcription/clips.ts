import { MIC_RATE } from "../../../protocol/audio-frames.ts";
import { activeLevel, envelope, peakOf } from "../loudness.ts";

const WINDOW = MIC_RATE / 50;
const windowsIn = (ms: number) => (ms * MIC_RATE) / 1000 / WINDOW;

/** Both models were trained on at most 30 s. */
const MAX_WINDOWS = windowsIn(25_000);
const MIN_CUT_WINDOWS = windowsIn(10_000);
/** Longer than the silence inside a word, as before a "t". */
const PAUSE_WINDOWS = windowsIn(320);

/** Moonshine takes a short word after a long silence for no speech at all. */
const LEAD_WINDOWS = windowsIn(60);
/** Without some silence at the end, it guesses at how the last word goes on. */
const TAIL_WINDOWS = windowsIn(200);
/** 34 dB below the loudest moment. */
const EDGE_RATIO = 0.02;
/** -80 dBFS: a muted microphone. */
const SILENT_LEVEL = 0.0001;
const TARGET_LEVEL = 0.1;

/** Pieces that a model can take whole, each cut in the quietest pause in reach. */
export function splitAtPauses(samples: Float32Array): Float32Array[] {
  const levels = envelope(samples, WINDOW);
  const loudnessAround = (at: number) =>
    levels.slice(at - PAUSE_WINDOWS / 2, at + PAUSE_WINDOWS / 2).reduce((sum, level) => sum + level, 0);
  const pieces: Float32Array[] = [];
  let start = 0;
  while (levels.length - start > MAX_WINDOWS) {
    const latest = Math.min(start + MAX_WINDOWS, levels.length - MIN_CUT_WINDOWS);
    let cut = start + MIN_CUT_WINDOWS;
    for (let at = cut; at <= latest; at++) if (loudnessAround(at) < loudnessAround(cut)) cut = at;
    pieces.push(samples.subarray(start * WINDOW, cut * WINDOW));
    start = cut;
  }
  return [...pieces, samples.subarray(start * WINDOW)];
}

/** The sound with the same margins and level however it was recorded. Undefined for silence. */
export function frameClip(recorded: Float32Array): Float32Array | undefined {
  // Cheap microphones add a constant, which would count as sound.
  const offset = recorded.reduce((sum, sample) => sum + sample, 0) / recorded.length;
  const samples = recorded.map((sample) => sample - offset);
  const levels = envelope(samples, WINDOW);
  const peak = peakOf(levels);
  if (peak < SILENT_LEVEL) return undefined;

  const edge = peak * EDGE_RATIO;
  const start = (levels.findIndex((level) => level > edge) - LEAD_WINDOWS) * WINDOW;
  const end = (levels.findLastIndex((level) => level > edge) + 1 + TAIL_WINDOWS) * WINDOW;
  const gain = TARGET_LEVEL / activeLevel(levels);
  return new Float32Array(end - start).map((_, index) => (samples[start + index] ?? 0) * gain);
}
