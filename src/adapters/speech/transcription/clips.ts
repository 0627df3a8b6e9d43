import { MIC_RATE } from "../../../protocol/audio-frames.ts";
import { activeLevel, envelope, peakOf } from "../loudness.ts";

const WINDOW = MIC_RATE / 50;
const windowsIn = (ms: number) => (ms * MIC_RATE) / 1000 / WINDOW;

/** Both models were trained on at most 30 s. */
const MAX_WINDOWS = windowsIn(25_000);
const MIN_CUT_WINDOWS = windowsIn(10_000);
/** Longer than the silence inside a word, as before a "t". */
const PAUSE_WINDOWS = windowsIn(320);
/** Moonshine stops listening in a silence this long, and loses the words after it. */
const LONG_SILENCE_WINDOWS = windowsIn(5_000);

/** Moonshine takes a short word after a long silence for no speech at all. */
const LEAD_WINDOWS = windowsIn(60);
/** The tail fades to nothing: when a clip ends in noise, Moonshine says its last words again. */
const TAIL_WINDOWS = windowsIn(200);
/** Anything briefer, before or after the words, is a click: of the push-to-talk key, for one. */
const SUSTAIN_WINDOWS = windowsIn(80);
/** 34 dB below the loudest moment. */
const EDGE_RATIO = 0.02;
/** In a noisy room the edges are judged against the background, and never above this share of the peak. */
const MAX_EDGE_RATIO = 0.4;
const CLEAR_OF_BACKGROUND = 2.5;
const ABOVE_BACKGROUND = 1.6;
/** The weak syllables at the ends of a sentence lie under that edge, and the model can still hear them. */
const WEAK_WINDOWS = { before: windowsIn(300), after: windowsIn(600) };
/** A lone word has no such syllables, and is lost in wide margins. */
const WORD_WINDOWS = windowsIn(500);
/** The "p" of "stop" is a brief burst after a silence. Without it the word is heard as "star". */
const RELEASE = { withinWindows: windowsIn(200), peakRatio: 0.05, aboveClosure: 2 };
/** -80 dBFS: a muted microphone. */
const SILENT_LEVEL = 0.0001;
const TARGET_LEVEL = 0.1;

/** The level that each window keeps up for long enough to be no click. */
const sustainedIn = (levels: number[]) =>
  levels.slice(SUSTAIN_WINDOWS - 1).map((_, at) => Math.min(...levels.slice(at, at + SUSTAIN_WINDOWS)));

function splitAtLongSilences(samples: Float32Array): Float32Array[] {
  const sustained = sustainedIn(envelope(samples, WINDOW));
  const edge = peakOf(sustained) * EDGE_RATIO;
  const sounding = sustained.flatMap((level, at) => (level > edge ? at : []));
  const cuts = sounding.flatMap((at, index) => {
    const before = sounding[index - 1] ?? at;
    return at - before > LONG_SILENCE_WINDOWS ? Math.round((before + at) / 2) * WINDOW : [];
  });
  return [0, ...cuts].map((start, index) => samples.subarray(start, cuts[index]));
}

/** Pieces that a model can take whole, each cut in the quietest pause in reach. */
export const splitAtPauses = (samples: Float32Array): Float32Array[] =>
  splitAtLongSilences(samples).flatMap(splitToLength);

function splitToLength(samples: Float32Array): Float32Array[] {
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

/** The first and last windows of sound: what stands clear of the background, with its soft start and end. */
function soundingSpan(levels: number[]): [first: number, last: number] | undefined {
  const sustained = sustainedIn(levels);
  const peak = peakOf(sustained);
  if (peak < SILENT_LEVEL) return undefined;
  const live = levels.filter((level) => level > peak / 1000).sort((a, b) => a - b);
  const background = live[Math.floor(live.length / 6)] ?? 0;
  const edge = (margin: number) =>
    Math.min(peak * MAX_EDGE_RATIO, Math.max(peak * EDGE_RATIO, background * margin));
  const [clear, soft] = [edge(CLEAR_OF_BACKGROUND), edge(ABOVE_BACKGROUND)];
  let first = sustained.findIndex((level) => level > clear);
  let last = sustained.findLastIndex((level) => level > clear) + SUSTAIN_WINDOWS - 1;
  while ((levels[first - 1] ?? 0) > soft) first--;
  while ((levels[last + 1] ?? 0) > soft) last++;
  if (last - first < WORD_WINDOWS) {
    const after = levels.slice(last + 1, last + 1 + RELEASE.withinWindows);
    const burst = Math.max(peak * RELEASE.peakRatio, Math.min(...after) * RELEASE.aboveClosure);
    return [first, last + 1 + after.findLastIndex((level) => level > burst)];
  }
  const audible = (level: number, at: number) =>
    level > peak * EDGE_RATIO && at >= first - WEAK_WINDOWS.before && at <= last + WEAK_WINDOWS.after;
  return [sustained.findIndex(audible), sustained.findLastIndex(audible) + SUSTAIN_WINDOWS - 1];
}

/** The sound with the same margins and level however it was recorded. Undefined for silence. */
export function frameClip(recorded: Float32Array): Float32Array | undefined {
  // Cheap microphones add a constant, which would count as sound.
  const offset = recorded.reduce((sum, sample) => sum + sample, 0) / recorded.length;
  const samples = recorded.map((sample) => sample - offset);
  const levels = envelope(samples, WINDOW);
  const span = soundingSpan(levels);
  if (!span) return undefined;

  const [first, last] = span;
  const start = (first - LEAD_WINDOWS) * WINDOW;
  const end = (last + 1 + TAIL_WINDOWS) * WINDOW;
  const gain = TARGET_LEVEL / activeLevel(levels.slice(first, last + 1));
  return new Float32Array(end - start).map((_, index) => {
    const fade = Math.min(1, (end - start - index) / (TAIL_WINDOWS * WINDOW)) ** 2;
    return (samples[start + index] ?? 0) * gain * fade;
  });
}
