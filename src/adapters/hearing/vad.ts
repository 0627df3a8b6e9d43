import type { Tensor } from "onnxruntime-node";
import { FRAME_MS, FRAME_SAMPLES, MIC_RATE } from "../../protocol/audio-frames.ts";
import { openSession } from "./session.ts";

/** Takes one stream's frames in order, and says how much each sounds like speech. */
export type Vad = (frame: Float32Array) => Promise<number>;

/** Silero detects nothing unless each frame comes with the end of the one before. */
const CONTEXT_SAMPLES = 64;
const STATE_SHAPE = [2, 1, 128];
/** Its memory of a loud noise deafens it to a quiet voice, so that memory is dropped in every calm spell. */
const FORGET_AFTER_FRAMES = 1_600 / FRAME_MS;
const CALM = 0.1;

export async function loadVad(path: string): Promise<() => Vad> {
  const { run, Tensor } = await openSession(path);
  const sr = new Tensor("int64", [BigInt(MIC_RATE)], []);
  const freshState = new Tensor("float32", new Float32Array(2 * 128), STATE_SHAPE);

  return () => {
    const window = new Float32Array(CONTEXT_SAMPLES + FRAME_SAMPLES);
    const input = new Tensor("float32", window, [1, window.length]);
    let state: Tensor = freshState;
    let calmFrames = 0;

    return async (frame) => {
      window.copyWithin(0, FRAME_SAMPLES);
      window.set(frame, CONTEXT_SAMPLES);
      const { output, stateN = freshState } = await run({ input, state, sr });
      const speech = Number(output?.data[0]);
      calmFrames = speech < CALM ? calmFrames + 1 : 0;
      state = calmFrames > 0 && calmFrames % FORGET_AFTER_FRAMES === 0 ? freshState : stateN;
      return speech;
    };
  };
}
