import type { MicFrame } from "../../protocol/audio-frames.ts";
import { EchoRemover } from "./echo/remover.ts";
import type { Vad } from "./vad.ts";

export interface Verdict {
  speech: number;
  /** Absent when the microphone's samples needed no change. */
  cleaned?: Float32Array;
}

export type Listener = (frame: MicFrame) => Promise<Verdict>;

/**
 * Silero waits for a vowel, which in "stop" comes up to 250 ms late. While we talk, a hiss as long as an
 * "s" therefore counts as speech, and so does the silence of the "t" after it.
 */
const SIBILANT = { fromFrame: 3, toFrame: 10, bridgeFrames: 2, speech: 0.6 };

/** Judges one microphone's frames, in order. */
export function createListener(vad: Vad): Listener {
  let echo: EchoRemover | undefined;
  let hissFrames = 0;
  let framesSinceSibilant = Number.POSITIVE_INFINITY;

  return async (frame) => {
    if (frame.played) echo ??= new EchoRemover();
    const cleaned = echo?.remove(frame);
    const voiced = await vad(cleaned?.samples ?? frame.mic);
    hissFrames = cleaned?.sibilant ? hissFrames + 1 : 0;
    const sibilant = hissFrames >= SIBILANT.fromFrame && hissFrames <= SIBILANT.toFrame;
    framesSinceSibilant = sibilant ? 0 : framesSinceSibilant + 1;
    const least = framesSinceSibilant <= SIBILANT.bridgeFrames ? SIBILANT.speech : 0;
    return { speech: cleaned?.onlyEcho ? 0 : Math.max(voiced, least), cleaned: cleaned?.samples };
  };
}
