import { joinSamples } from "../core/speech.ts";
import { joinSpeech } from "./running-transcript.ts";

export interface Utterance {
  text: string;
  /** 16 kHz, with a little before and after the words. */
  samples: Float32Array;
  /** In audio time. */
  startMs: number;
  endMs: number;
  /** It began so soon after the last one ended that the two are one thought. */
  continues: boolean;
  /** By the clock: when its last sound came in, and when it was transcribed. */
  lastSoundAtMs: number;
  transcription: { startMs: number; endMs: number };
}

export const joinUtterances = (first: Utterance, second: Utterance): Utterance => ({
  ...second,
  text: joinSpeech(first.text, second.text),
  samples: joinSamples([first.samples, second.samples]),
  startMs: first.startMs,
});
