import { codeOf, Fault } from "../../core/fault.ts";
import type { InstalledModels } from "../../core/installed-model.ts";
import { type Ear, joinSamples } from "../../core/speech.ts";
import { FRAME_MS, FRAME_SAMPLES } from "../../protocol/audio-frames.ts";
import { packageFile } from "../package-files.ts";
import { superviseWorker, type Worker } from "../process/supervise-worker.ts";
import type { HearingCalls, HearingConfig } from "./engine.ts";
import { TURN_WINDOW_SAMPLES } from "./turn-window.ts";

export interface Hearing {
  open(): Ear;
  /** Loads the models now and not at the first word. */
  warm(): Promise<void>;
  close(): void;
}

const TURN_WINDOW_FRAMES = TURN_WINDOW_SAMPLES / FRAME_SAMPLES;
/** How far back `soundsFinished` can reach. */
const KEPT_FRAMES = 32_000 / FRAME_MS;
const STALL_MS = 30_000;
/** Frames come 30 times a second, and each would otherwise start another doomed process. */
const REST_AFTER_FAILURE_MS = 2_000;

export function createHearing({ models }: { models: Pick<InstalledModels, "find"> }): Hearing {
  // The turn model travels with each question, so installing one never costs the streams their state.
  const config = { vadPath: packageFile("dist/assets/silero-vad.onnx") };
  const worker = superviseWorker<HearingConfig, HearingCalls>({
    label: "hearing",
    entry: "hearing",
    config: () => config,
    stallMs: STALL_MS,
  });
  let closed = false;
  let nextEar = 0;
  let failure: { error: unknown; untilMs: number } | undefined;

  /** A call that the worker died holding is put to its successor, so no frame is lost. */
  async function ask<Answer>(send: (worker: Worker<HearingCalls>) => Promise<Answer>): Promise<Answer> {
    if (closed)
      throw new Fault("unavailable", "hearing_closed", "Tagalong is shutting down. Start it again.");
    if (failure && performance.now() < failure.untilMs) throw failure.error;
    try {
      return await send(worker).catch((error) => {
        if (closed || codeOf(error) !== "worker_stopped") throw error;
        return send(worker);
      });
    } catch (error) {
      if (codeOf(error) !== "turn_model_broken") {
        failure = { error, untilMs: performance.now() + REST_AFTER_FAILURE_MS };
      }
      throw error;
    }
  }

  async function judgeTurn(samples: Float32Array): Promise<number | undefined> {
    const model = await models.find("turn");
    return model && ask(({ call }) => call("soundsFinished", { modelPath: model.path, samples }));
  }

  function open(): Ear {
    const ear = nextEar++;
    // Kept on this side, where they outlive the worker.
    const kept: Float32Array[] = [];
    let firstKept = 0;
    let queue: Promise<unknown> = Promise.resolve();

    function inOrder<Answer>(work: () => Promise<Answer>): Promise<Answer> {
      const answer = queue.then(work);
      queue = answer.catch(() => {});
      return answer;
    }

    function keep(frames: Float32Array[]) {
      for (const frame of frames) kept.push(frame);
      firstKept += kept.splice(0, kept.length - Math.max(KEPT_FRAMES, frames.length)).length;
    }

    return {
      hear: (frames) =>
        inOrder(async () => {
          let samples = frames.map(({ mic }) => mic);
          try {
            const verdicts = await ask(({ call }) => call("hear", { ear, frames }));
            const heard = samples.map((mic, index) => ({
              samples: verdicts[index]?.cleaned ?? mic,
              speech: verdicts[index]?.speech ?? 0,
            }));
            samples = heard.map((frame) => frame.samples);
            return heard;
          } finally {
            keep(samples);
          }
        }),
      soundsFinished: (fromFrame, toFrame) =>
        inOrder(async () => {
          const from = Math.max(fromFrame, toFrame - TURN_WINDOW_FRAMES, firstKept);
          const frames = kept.slice(from - firstKept, Math.max(0, toFrame - firstKept));
          return frames.length > 0 ? judgeTurn(joinSamples(frames)) : undefined;
        }),
      close() {
        inOrder(async () => {
          if (kept.splice(0).length > 0) await ask(({ call }) => call("forget", { ear }));
        }).catch(() => {});
      },
    };
  }

  return {
    open,
    async warm() {
      await ask(({ start }) => start());
      await judgeTurn(new Float32Array(FRAME_SAMPLES));
    },
    close() {
      closed = true;
      worker.stop();
    },
  };
}
