import type { MicFrame } from "../../protocol/audio-frames.ts";
import { createListener, type Listener, type Verdict } from "./listener.ts";
import { loadTurnModel, type TurnModel } from "./turn-model.ts";
import { loadVad } from "./vad.ts";

export interface HearingConfig {
  vadPath: string;
}

export type HearingCalls = {
  hear(input: { ear: number; frames: MicFrame[] }): Promise<Verdict[]>;
  soundsFinished(input: { modelPath: string; samples: Float32Array }): Promise<number>;
  forget(input: { ear: number }): void;
};

export async function hearingEngine({ vadPath }: HearingConfig): Promise<HearingCalls> {
  const openVad = await loadVad(vadPath);
  const listeners = new Map<number, Listener>();
  let turn: { path: string; model: TurnModel } | undefined;

  return {
    async hear({ ear, frames }) {
      const listen = listeners.get(ear) ?? createListener(openVad());
      listeners.set(ear, listen);
      const verdicts: Verdict[] = [];
      for (const frame of frames) verdicts.push(await listen(frame));
      return verdicts;
    },
    async soundsFinished({ modelPath, samples }) {
      if (turn?.path !== modelPath) {
        const previous = turn;
        turn = { path: modelPath, model: await loadTurnModel(modelPath) };
        await previous?.model.release();
      }
      return turn.model.judge(samples);
    },
    forget({ ear }) {
      listeners.delete(ear);
    },
  };
}
