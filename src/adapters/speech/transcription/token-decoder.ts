import { setImmediate } from "node:timers/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import { Tensor } from "onnxruntime-node";
import { findGraph, readJson } from "../model-files.ts";
import { idTensor, openSession } from "../onnx-session.ts";
import { createOpeningSpeller } from "./expected-opening.ts";
import type { Recognition } from "./recognizer.ts";
import { loopLength } from "./repetition.ts";
import { bestOf, logProbability, type Step } from "./token-scores.ts";

/** A branch goes on from the same tokens, and leaves the original where it was. */
type Branching = Step & { branch(): Step };

interface Search {
  step: Branching;
  /** Words that the speech may well open with. */
  expected?: string;
  /** The scores of the first token. */
  scores: Float32Array;
  endToken: number;
  maxTokens: number;
  banned?: number[];
}

const PAST = "past_key_values";

/** The half that Moonshine and Whisper share: a text decoder with a cache, in Optimum's merged layout. */
export async function loadTokenDecoder(folder: string, threads: number) {
  const graph = findGraph(folder, "decoder_model_merged_quantized", "decoder_model_merged");
  // Without this the runtime expands the whole output matrix again for every token.
  const session = await openSession(graph, threads, { disable_quant_qdq: "1" });
  const tokenizer = new Tokenizer(await readJson(folder, "tokenizer.json"), {});

  const texts: string[] = [];
  for (const [text, token] of tokenizer.get_vocab(false))
    texts[token] = text.replace(/^[▁Ġ]/, " ").replace(/^<.+>$/, "");
  const spellOpening = createOpeningSpeller(texts);

  const emptyCache: Record<string, Tensor> = {};
  for (const input of session.inputMetadata) {
    if (!input.isTensor || !input.name.startsWith(PAST)) continue;
    const [, heads, , headSize] = input.shape.map(Number);
    emptyCache[input.name] = new Tensor("float32", [], [1, heads ?? 0, 0, headSize ?? 0]);
  }
  // Attention over the audio is worked out once; later steps return placeholders for it.
  const laterOutputs = session.outputNames.filter((name) => !name.includes(".encoder."));

  function begin(audio: Tensor, signal?: AbortSignal, past?: Record<string, Tensor>): Branching {
    const cache = { ...(past ?? emptyCache) };
    let begun = past !== undefined;
    const step: Step = async (tokens) => {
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
    return Object.assign(step, { branch: () => begin(audio, signal, cache) });
  }

  async function search({
    expected,
    endToken,
    maxTokens,
    banned = [],
    ...start
  }: Search): Promise<Recognition> {
    const branch = start.step.branch();
    const opening = expected ? await spellOpening(expected, branch, start.scores) : undefined;
    const step = opening ? branch : start.step;
    const tokens = opening?.tokens ?? [];
    let { scores } = opening ?? start;
    let total = 0;
    let count = tokens.length;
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
