import { MIC_RATE, type MicFrame } from "../protocol/audio-frames.ts";
import type { Voice } from "../protocol/speech.ts";

/** Mono, from -1 to 1. */
export interface Sound {
  samples: Float32Array;
  sampleRate: number;
}

export const durationMs = ({ samples, sampleRate }: Sound): number => (samples.length / sampleRate) * 1000;

export function joinSamples(parts: readonly Float32Array[]): Float32Array {
  const joined = new Float32Array(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** For sounds of one voice, which share a rate. */
export const joinSounds = (sounds: Sound[]): Sound => ({
  samples: joinSamples(sounds.map(({ samples }) => samples)),
  sampleRate: sounds[0]?.sampleRate ?? MIC_RATE,
});

export interface HeardFrame {
  /** The microphone's samples, less our own echo. */
  samples: Float32Array;
  /** How much they sound like speech, from 0 to 1. */
  speech: number;
}

/** One microphone's stream. Calls are answered in order; frames are numbered from 0 as they are heard. */
export interface Ear {
  hear(frames: MicFrame[]): Promise<HeardFrame[]>;
  /**
   * How likely it is, by tone alone, that the speech in these frames (`to` excluded) is finished.
   * Undefined when no turn model is installed.
   */
  soundsFinished(fromFrame: number, toFrame: number): Promise<number | undefined>;
  close(): void;
}

export interface Transcriber {
  /** Takes 16 kHz samples. Empty when there are no words in them. */
  transcribe(samples: Float32Array, signal?: AbortSignal): Promise<string>;
}

export interface Delivery {
  speed: number;
  /** ISO 639-1. */
  language: string;
  /** In place of the voice chosen in Settings. */
  voice?: string;
}

export interface Synthesizer {
  /** The result has no leading silence. */
  synthesize(text: string, delivery: Delivery, signal?: AbortSignal): Promise<Sound>;
  /** Starts warming a voice for the language, without waiting for it; false when there is none. */
  prepare(language: string, voice?: string): Promise<boolean>;
  voices(): Promise<Voice[]>;
}
