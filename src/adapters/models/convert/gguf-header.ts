import { readFile } from "node:fs/promises";
import { join } from "node:path";
import {
  buildGgufHeader,
  GGMLFileQuantizationType,
  GGMLQuantizationType,
  type GGUFTypedMetadata,
  GGUFValueType,
} from "@huggingface/gguf";
import { z } from "zod";
import { type Encoding, encodedBytes, type Quantization } from "./quantize.ts";

export interface TensorInfo {
  name: string;
  rows: number;
  columns: number;
  encoding: Encoding;
}

const Config = z.object({
  model_type: z.literal("llama"),
  hidden_size: z.number(),
  intermediate_size: z.number(),
  max_position_embeddings: z.number(),
  num_attention_heads: z.number(),
  num_key_value_heads: z.number(),
  num_hidden_layers: z.number(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.number(),
  eos_token_id: z.number(),
});
const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.number() })),
  model: z.object({ vocab: z.record(z.string(), z.number()), merges: z.array(z.string()) }),
});
const Template = z.object({ chat_template: z.string() });

export async function readDescription(folder: string) {
  const read = async (file: string) => JSON.parse(await readFile(join(folder, file), "utf8"));
  return {
    config: Config.parse(await read("config.json")),
    tokenizer: Tokenizer.parse(await read("tokenizer.json")),
    template: Template.parse(await read("tokenizer_config.json")).chat_template,
  };
}
type Description = Awaited<ReturnType<typeof readDescription>>;

const ALIGNMENT = 32;
const TOKEN_TYPE = { normal: 1, control: 3 };

export const paddingAfter = (bytes: number): number => (ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT;

const string = (value: string) => ({ type: GGUFValueType.STRING, value });
const uint = (value: number) => ({ type: GGUFValueType.UINT32, value });
const float = (value: number) => ({ type: GGUFValueType.FLOAT32, value });
const bool = (value: boolean) => ({ type: GGUFValueType.BOOL, value });
const array = (subType: GGUFValueType, value: unknown[]) => ({ type: GGUFValueType.ARRAY, subType, value });

function metadataOf({ config, tokenizer, template }: Description, quantization: Quantization) {
  const tokens = Object.entries(tokenizer.model.vocab)
    .sort(([, a], [, b]) => a - b)
    .map(([token]) => token);
  const control = new Set(tokenizer.added_tokens.map(({ id }) => id));
  const types = tokens.map((_, id) => (control.has(id) ? TOKEN_TYPE.control : TOKEN_TYPE.normal));
  return {
    "general.architecture": string("llama"),
    "general.file_type": uint(GGMLFileQuantizationType[quantization]),
    "general.quantization_version": uint(2),
    "llama.vocab_size": uint(tokens.length),
    "llama.block_count": uint(config.num_hidden_layers),
    "llama.context_length": uint(config.max_position_embeddings),
    "llama.embedding_length": uint(config.hidden_size),
    "llama.feed_forward_length": uint(config.intermediate_size),
    "llama.attention.head_count": uint(config.num_attention_heads),
    "llama.attention.head_count_kv": uint(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": float(config.rms_norm_eps),
    "llama.rope.dimension_count": uint(config.hidden_size / config.num_attention_heads),
    "llama.rope.freq_base": float(config.rope_theta),
    "tokenizer.ggml.model": string("gpt2"),
    "tokenizer.ggml.pre": string("smollm"),
    "tokenizer.ggml.tokens": array(GGUFValueType.STRING, tokens),
    "tokenizer.ggml.token_type": array(GGUFValueType.INT32, types),
    "tokenizer.ggml.merges": array(GGUFValueType.STRING, tokenizer.model.merges),
    "tokenizer.ggml.bos_token_id": uint(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": uint(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": bool(false),
    "tokenizer.ggml.add_space_prefix": bool(false),
    "tokenizer.chat_template": string(template),
  };
}

function tensorTable(tensors: TensorInfo[]): Blob {
  const u32 = (value: number) => Uint32Array.of(value);
  const u64 = (value: number) => BigUint64Array.of(BigInt(value));
  let nextOffset = 0;
  const fields = tensors.flatMap(({ name, rows, columns, encoding }) => {
    const offset = nextOffset;
    const bytes = encodedBytes(encoding, rows * columns);
    nextOffset += bytes + paddingAfter(bytes);
    const shape = rows === 1 ? [columns] : [columns, rows];
    const type = GGMLQuantizationType[encoding];
    return [u64(name.length), name, u32(shape.length), ...shape.map(u64), u32(type), u64(offset)];
  });
  return new Blob(fields);
}

/** Everything in a GGUF file that comes before the weights. */
export async function ggufHeader(
  description: Description,
  quantization: Quantization,
  tensors: TensorInfo[],
): Promise<Uint8Array> {
  const entries = metadataOf(description, quantization);
  const metadata = {
    version: uint(3),
    tensor_count: { type: GGUFValueType.UINT64, value: BigInt(tensors.length) },
    kv_count: { type: GGUFValueType.UINT64, value: BigInt(Object.keys(entries).length) },
    ...entries,
  } as GGUFTypedMetadata;
  const table = tensorTable(tensors);
  const header = await buildGgufHeader(table, metadata, {
    littleEndian: true,
    tensorInfoByteRange: [0, table.size],
    alignment: ALIGNMENT,
  });
  return header.bytes();
}
