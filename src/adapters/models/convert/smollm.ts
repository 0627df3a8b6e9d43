import { open } from "node:fs/promises";
import { join } from "node:path";
import { ggufHeader, paddingAfter, readDescription } from "./gguf-header.ts";
import { type Encoding, encode, encodedBytes, type Quantization } from "./quantize.ts";
import { listTensors, readRows, type StoredTensor } from "./safetensors.ts";

export interface Conversion {
  /** Holds model.safetensors, config.json, tokenizer.json and tokenizer_config.json. */
  folder: string;
  output: string;
  quantization: Quantization;
}

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};
/** Bounds memory: a few megabytes of weights are in hand at a time. */
const HEADS_PER_STEP = 4;

function ggufName(stored: string): string {
  const [, layer, part = ""] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(stored) ?? [];
  const name = GGUF_NAMES[part];
  if (!name) throw new Error(`${stored} is no part of a llama model`);
  return layer ? `blk.${layer}.${name}.weight` : `${name}.weight`;
}

function encodingOf({ name, rows }: StoredTensor, quantization: Quantization): Encoding {
  if (rows === 1) return "F32";
  // The embeddings are also the output layer, where lost precision shows most.
  return name.includes("embed_tokens") ? "Q8_0" : quantization;
}

/** Transformers rotates a head's first half against its second; llama.cpp rotates neighbouring rows. */
export function interleaveHeads(weights: Float32Array, columns: number, headRows: number): Float32Array {
  const result = new Float32Array(weights.length);
  for (let row = 0; row * columns < weights.length; row++) {
    const inHead = row % headRows;
    const from = row - inHead + (inHead % 2) * (headRows / 2) + Math.floor(inHead / 2);
    result.set(weights.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}

/** The bytes of a SmolLM2 checkpoint as a GGUF file. `onProgress` is given the share done, from 0 to 1. */
export async function* smollmAsGguf(
  { folder, quantization }: Conversion,
  onProgress: (share: number) => void,
): AsyncGenerator<Uint8Array> {
  const description = await readDescription(folder);
  const headRows = description.config.hidden_size / description.config.num_attention_heads;
  const stepRows = headRows * HEADS_PER_STEP;
  const file = await open(join(folder, "model.safetensors"));
  try {
    const tensors = (await listTensors(file)).map((stored) => ({
      ...stored,
      name: ggufName(stored.name),
      encoding: encodingOf(stored, quantization),
    }));
    yield await ggufHeader(description, quantization, tensors);
    for (const [index, tensor] of tensors.entries()) {
      const { name, rows, columns, encoding } = tensor;
      const rotated = /attn_[qk]\./.test(name);
      for (let row = 0; row < rows; row += stepRows) {
        const weights = await readRows(file, tensor, row, Math.min(stepRows, rows - row));
        yield encode(encoding, rotated ? interleaveHeads(weights, columns, headRows) : weights);
      }
      yield new Uint8Array(paddingAfter(encodedBytes(encoding, rows * columns)));
      onProgress((index + 1) / tensors.length);
    }
  } finally {
    await file.close();
  }
}
