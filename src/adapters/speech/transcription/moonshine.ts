import { Tensor } from "onnxruntime-node";
import { MIC_RATE } from "../../../protocol/audio-frames.ts";
import { findGraph, readJson } from "../model-files.ts";
import { openSession, runOnce } from "../onnx-session.ts";
import type { Recognizer } from "./recognizer.ts";
import { loadTokenDecoder } from "./token-decoder.ts";

/** Above the fastest talker. More than this is the model running on. */
const MAX_TOKENS_PER_SECOND = 10;
/** A rare name is many tokens in little time. */
const SPARE_TOKENS = 4;

export async function loadMoonshine(folder: string, threads: number): Promise<Recognizer> {
  const tokens = await readJson<{ decoder_start_token_id: number; eos_token_id: number }>(
    folder,
    "config.json",
  );
  const encoder = await openSession(findGraph(folder, "encoder_model", "encoder_model_quantized"), threads);
  const decoder = await loadTokenDecoder(folder, threads);

  return async (samples, expected, signal) => {
    const audio = await runOnce(encoder, {
      input_values: new Tensor("float32", samples, [1, samples.length]),
    });
    const step = decoder.begin(audio, signal);
    return decoder.search({
      step,
      expected,
      scores: await step([tokens.decoder_start_token_id]),
      endToken: tokens.eos_token_id,
      maxTokens: SPARE_TOKENS + Math.ceil((samples.length / MIC_RATE) * MAX_TOKENS_PER_SECOND),
    });
  };
}
