import { setImmediate } from "node:timers/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { Tensor } from "onnxruntime-node";
import { findGraph, readJson } from "../model-files.ts";
import { idTensor, openSession } from "../onnx-session.ts";
import type { Recognition } from "./recognizer.ts";
import { loopLength } from "./repetition.ts";

/** Feeds tokens to the decoder, after those it has had, and returns the score of each next token. */
export type Step = (tokens: number[]) => Promise<Float32Array>;

interface Search {
  step: Step;
  /** The scores of the first token. */
  scores: Float32Array;
  endToken: number;
  maxTokens: number;
  banned?: number[];
}

const PAST = "past_key_values";

export function bestOf(scores: Float32Array): number {
  let best = 0;
  for (let token = 1; token < scores.length; token++) {
    if ((scores[token] ?? 0) > (scores[best] ?? 0)) best = token;
  }
  return best;
}

export function logProbability(scores: Float32Array, token: number): number {
  const own = scores[token] ?? 0;
  let sum = 0;
  for (let other = 0; other < scores.length; other++) {
    const gap = (scores[other] ?? 0) - own;
    // Nearly all are too unlikely to matter, and `exp` is most of the cost.
    if (gap > -14) sum += Math.exp(gap);
  }
  return -Math.log(sum);
}

/** The half that Moonshine and Whisper share: a text decoder with a cache, in Optimum's merged layout. */
export async function loadTokenDecoder(folder: string, threads: number) {
  const graph = findGraph(folder, "decoder_model_merged_quantized", "decoder_model_merged");
  // Without this the runtime expands the whole output matrix again for every token.
  const session = await openSession(graph, threads, { disable_quant_qdq: "1" });
  const tokenizer = new Tokenizer(await readJson(folder, "tokenizer.json"), {});

  const emptyCache: Record<string, Tensor> = {};
  for (const input of session.inputMetadata) {
    if (!input.isTensor || !input.name.startsWith(PAST)) continue;
    const [, heads, , headSize] = input.shape.map(Number);
    emptyCache[input.name] = new Tensor("float32", [], [1, heads ?? 0, 0, headSize ?? 0]);
  }
  // Attention over the audio is worked out once; later steps return placeholders for it.
  const laterOutputs = session.outputNames.filter((name) => !name.includes(".encoder."));

  function begin(audio: Tensor, signal?: AbortSignal): Step {
    const cache = { ...emptyCache };
    let begun = false;
    return async (tokens) => {
      // Inference blocks this thread; this lets an abort be read.
      await setImmediate();
      signal?.throwIfAborted();
      const inputs = {
        ...cache,
        input_ids: idTensor(tokens),
        encoder_hidden_states: audio,
        use_cache_branch: new Tensor("bool", [begun], [1]),
      };
      const { logits, ...present } = await session.run(inputs, begun ? laterOutputs : session.outputNames);
      if (!logits) throw new Error(`${graph} has no logits`);
      for (const [name, tensor] of Object.entries(present)) cache[name.replace("present", PAST)] = tensor;
      begun = true;
      return (logits.data as Float32Array).subarray(-(logits.dims.at(-1) ?? 0));
    };
  }

  async function search({ step, scores, endToken, maxTokens, banned = [] }: Search): Promise<Recognition> {
    const tokens: number[] = [];
    let total = 0;
    let count = 0;
    for (;;) {
      for (const token of banned) scores[token] = Number.NEGATIVE_INFINITY;
      const token = bestOf(scores);
      total += logProbability(scores, token);
      count++;
      if (token === endToken) break;
      tokens.push(token);
      const overran = tokens.length >= maxTokens;
      const looped = loopLength(tokens, overran);
      tokens.length -= looped;
      if (looped > 0 || overran) break;
      scores = await step([token]);
    }
    const text = tokens.length > 0 ? tokenizer.decode(tokens, { skip_special_tokens: true }).trim() : "";
    return { text, confidence: total / count };
  }

  return { begin, search };
}
