import { Fault, messageOf } from "../../core/fault.ts";
import { logMel, MEL_BANDS, MEL_FRAMES } from "./log-mel.ts";
import { openSession } from "./session.ts";

export interface TurnModel {
  /** How likely it is that the speech at the end of these 16 kHz samples is finished. */
  judge(samples: Float32Array): Promise<number>;
  release(): Promise<void>;
}

function broken(error: unknown): never {
  const advice = `The end-of-turn model cannot be used (${messageOf(error)}). Remove it with "tagalong models" and download it again.`;
  throw new Fault("unavailable", "turn_model_broken", advice);
}

export async function loadTurnModel(path: string): Promise<TurnModel> {
  const { run, release, Tensor } = await openSession(path).catch(broken);
  return {
    async judge(samples) {
      const features = new Tensor("float32", logMel(samples), [1, MEL_BANDS, MEL_FRAMES]);
      const [probability] = Object.values(await run({ input_features: features }).catch(broken));
      return Number(probability?.data[0]);
    },
    release,
  };
}
