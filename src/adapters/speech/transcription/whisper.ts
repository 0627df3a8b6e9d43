import { WhisperFeatureExtractor } from "@huggingface/transformers";
import { Tensor } from "onnxruntime-node";
import { Fault } from "../../../core/fault.ts";
import { MIC_RATE } from "../../../protocol/audio-frames.ts";
import { findGraph, readJson } from "../model-files.ts";
import { openSession, runOnce } from "../onnx-session.ts";
import type { Recognizer } from "./recognizer.ts";
import { loadTokenDecoder } from "./token-decoder.ts";
import { bestOf, logProbability } from "./token-scores.ts";

interface GenerationConfig {
  decoder_start_token_id: number;
  eos_token_id: number;
  no_timestamps_token_id: number;
  suppress_tokens: number[];
  /** Both are absent from the English-only models. */
  lang_to_id?: Record<string, number>;
  task_to_id?: { transcribe: number };
}

/** Scripts other than Latin take several tokens a letter. The model has room for 448 in all. */
const MAX_TOKENS_PER_SECOND = 25;
const MAX_TOKENS = 440;
/** Whisper's own threshold for its "no speech" token. */
const NO_SPEECH_CHANCE = 0.6;

/** `language` is one of Whisper's codes, or "auto". */
export async function loadWhisper(folder: string, threads: number, language: string): Promise<Recognizer> {
  const config = await readJson<GenerationConfig>(folder, "generation_config.json");
  const languages = config.lang_to_id ?? {};
  const candidates =
    language === "auto" ? Object.values(languages) : [languages[`<|${language}|>`] ?? []].flat();
  if (candidates.length === 0 && language !== "en" && language !== "auto") {
    const advice = `This Whisper model does not know the language "${language}". Set STT_LANGUAGE to a code such as en or de.`;
    throw new Fault("input", "unknown_language", advice);
  }
  const extractor = new WhisperFeatureExtractor(await readJson(folder, "preprocessor_config.json"));
  const encoder = await openSession(findGraph(folder, "encoder_model", "encoder_model_quantized"), threads);
  const decoder = await loadTokenDecoder(folder, threads);
  const noSpeechToken = config.no_timestamps_token_id - 1;

  return async (samples, expected, signal) => {
    const { data, dims } = (await extractor._call(samples)).input_features;
    const audio = await runOnce(encoder, {
      input_features: new Tensor("float32", data as Float32Array, dims),
    });
    const step = decoder.begin(audio, signal);
    const opening = await step([config.decoder_start_token_id]);
    if (Math.exp(logProbability(opening, noSpeechToken)) > NO_SPEECH_CHANCE)
      return { text: "", confidence: 0 };

    const spoken = candidates[bestOf(Float32Array.from(candidates, (token) => opening[token] ?? 0))];
    // Once the cache is in use, the graph takes one token at a time.
    if (spoken && config.task_to_id)
      for (const token of [spoken, config.task_to_id.transcribe]) await step([token]);
    return decoder.search({
      step,
      expected,
      scores: await step([config.no_timestamps_token_id]),
      endToken: config.eos_token_id,
      maxTokens: Math.min(MAX_TOKENS, Math.ceil((samples.length / MIC_RATE) * MAX_TOKENS_PER_SECOND)),
      banned: config.suppress_tokens,
    });
  };
}
