import type { Sound } from "../../../core/speech.ts";

/** A loaded speech model. `speaker` picks one of Kokoro's voices; a Piper model is one voice. */
export interface VoiceModel {
  /** The eSpeak accent whose phonemes it was trained on. */
  accent(speaker: string): string;
  speak(phonemes: string, speaker: string, speed: number): Promise<Sound>;
  release(): Promise<void>;
}
