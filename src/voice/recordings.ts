/** Hearing a recording rather than a live microphone. */
import type { Clock } from "../core/clock.ts";
import { Fault } from "../core/fault.ts";
import type { Ear, Transcriber } from "../core/speech.ts";
import { FRAME_MS, FRAME_SAMPLES, type MicFrame } from "../protocol/audio-frames.ts";
import type { ListenResult } from "../protocol/speech.ts";
import { tuningFor } from "./end-of-turn.ts";
import { Listener, PRE_ROLL_MS } from "./listener.ts";
import type { VoiceSettings } from "./settings.ts";
import { joinUtterances, type Utterance } from "./utterance.ts";
import { isFiller } from "./words/interjection.ts";
import { findPhrase } from "./words/phrase.ts";
import { isWordless } from "./words/wordless.ts";

export interface RecordingParts {
  openEar(): Ear;
  transcriber: Transcriber;
  settings(): VoiceSettings;
  clock: Clock;
}

const SILENCE: MicFrame = { mic: new Float32Array(FRAME_SAMPLES) };
/** The worker also serves the live microphone, which must not wait behind a long recording. */
const FRAMES_A_CALL = 32;
const LOWEST_PEAK = 0.1;
const MOST_GAIN = 100;
const MARGIN_FRAMES = PRE_ROLL_MS / FRAME_MS;

export function framesOf(samples: Float32Array): MicFrame[] {
  return Array.from({ length: Math.ceil(samples.length / FRAME_SAMPLES) }, (_, index) => {
    const mic = new Float32Array(FRAME_SAMPLES);
    mic.set(samples.subarray(index * FRAME_SAMPLES, (index + 1) * FRAME_SAMPLES));
    return { mic };
  });
}

/** Runs a recording through the microphone's own listener. Audio time stands still while a pause is judged. */
export async function listenTo(
  samples: Float32Array,
  parts: RecordingParts,
  signal: AbortSignal,
): Promise<ListenResult> {
  const { mic_sensitivity, patience, wake_word_phrase } = parts.settings();
  const hasWakePhrase = (text: string) => findPhrase(text, wake_word_phrase) !== undefined;
  const turns: { utterance: Utterance; committedMs: number }[] = [];
  const failures: unknown[] = [];
  let wake = false;
  const listener = new Listener({
    ...parts,
    ear: parts.openEar(),
    tuning: () => tuningFor(mic_sensitivity, patience),
    judge: (text, soundMs) => (isWordless(text, soundMs) ? "no_words" : undefined),
    wantsPartials: () => false,
    emit(event) {
      if (event.type === "failed") failures.push(event.error);
      if (event.type !== "ended") return;
      wake ||= hasWakePhrase(event.utterance.text);
      const earlier = event.utterance.continues ? turns.pop() : undefined;
      turns.push({
        ...event,
        utterance: earlier ? joinUtterances(earlier.utterance, event.utterance) : event.utterance,
      });
    },
  });
  async function feed(frame: MicFrame) {
    signal.throwIfAborted();
    await listener.push([frame]);
    await listener.analysed();
    if (failures.length > 0) throw failures[0];
  }
  try {
    for (const frame of framesOf(samples)) await feed(frame);
    for (let frames = 0; frames < MARGIN_FRAMES || !listener.quiet; frames++) await feed(SILENCE);
  } finally {
    listener.close();
  }
  return {
    wake,
    turns: turns.map(({ utterance, committedMs }) => ({
      text: utterance.text,
      start_ms: utterance.startMs,
      end_ms: utterance.endMs,
      committed_ms: committedMs,
    })),
  };
}

/** The detector takes speech that was recorded very low for silence. */
function audible(samples: Float32Array): Float32Array {
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  const gain = Math.min(MOST_GAIN, LOWEST_PEAK / peak);
  return gain > 1 ? samples.map((sample) => sample * gain) : samples;
}

/** The words of a recording that is one turn, however long its pauses. */
export async function wordsIn(
  recording: Float32Array,
  name: string,
  parts: RecordingParts,
  signal: AbortSignal,
): Promise<string> {
  const { speechOn } = tuningFor(parts.settings().mic_sensitivity, 1);
  const samples = audible(recording);
  const frames = framesOf(samples);
  const voiced: boolean[] = [];
  const ear = parts.openEar();
  try {
    for (let from = 0; from < frames.length && !signal.aborted; from += FRAMES_A_CALL) {
      const heard = await ear.hear(frames.slice(from, from + FRAMES_A_CALL));
      voiced.push(...heard.map(({ speech }) => speech >= speechOn));
    }
  } finally {
    ear.close();
  }
  const from = Math.max(0, voiced.indexOf(true) - MARGIN_FRAMES) * FRAME_SAMPLES;
  const to = (voiced.lastIndexOf(true) + MARGIN_FRAMES) * FRAME_SAMPLES;
  const words = voiced.includes(true)
    ? await parts.transcriber.transcribe(samples.slice(from, to), signal)
    : "";
  if (isFiller(words))
    throw new Fault(
      "input",
      "no_speech",
      `No words were heard in ${name}. Check that it holds speech, and that it is not silent.`,
    );
  return words;
}
