import { Tokenizer } from "@huggingface/tokenizers";
import { findGraph, readJson } from "../speech/model-files.ts";
import { idTensor, openSession, runOnce } from "../speech/onnx-session.ts";

export interface EmbeddingConfig {
  path: string;
}

export type EmbeddingCalls = Awaited<ReturnType<typeof embeddingEngine>>;

/** The length that the model was trained on. It also bounds how long a query waits behind a text. */
const MOST_TOKENS = 128;

export async function embeddingEngine({ path }: EmbeddingConfig) {
  const tokenizer = new Tokenizer(await readJson(path, "tokenizer.json"), {});
  // A sentence is too little work to share between threads.
  const session = await openSession(findGraph(path, "model_quantized"), 1);

  /** The mean of the tokens' vectors, at length 1. */
  async function embed(text: string): Promise<Float32Array> {
    const { ids: all } = tokenizer.encode(text);
    const ids = [...all.slice(0, -1).slice(0, MOST_TOKENS - 1), ...all.slice(-1)];
    const output = await runOnce(session, {
      input_ids: idTensor(ids),
      attention_mask: idTensor(ids.map(() => 1)),
      token_type_ids: idTensor(ids.map(() => 0)),
    });
    const tokens = output.data as Float32Array;
    const sum = new Float32Array(tokens.length / ids.length);
    for (let at = 0; at < tokens.length; at++) {
      const dimension = at % sum.length;
      sum[dimension] = (sum[dimension] ?? 0) + (tokens[at] ?? 0);
    }
    const length = Math.hypot(...sum);
    return sum.map((value) => value / length);
  }

  // The first run is the slowest, so it is not left for a query.
  await embed("Hello");
  return { embed };
}
