import type { SpeechFrame } from "../../../protocol/audio-frames.ts";
import type { PlaybackAction } from "../../../protocol/socket.ts";

/** A whole multiple of the microphone frames' rate, and what most sound cards run at. */
export const CONTEXT_RATE = 48_000;

export interface Progress {
  reply: number;
  chunk: number;
  ms: number;
  finished: boolean;
}

export type SpeechCommand =
  | { type: "chunk"; frame: SpeechFrame }
  | { type: "control"; reply: number; action: PlaybackAction }
  | { type: "clear" };

export type SpeechReport = ({ type: "played" } & Progress) | { type: "level"; peak: number };

export interface CapturedFrame {
  bytes: Uint8Array<ArrayBuffer>;
  peak: number;
}
