import { readdir, readFile } from "node:fs/promises";
import { GGMLQuantizationType, gguf } from "@huggingface/gguf";
import { expect, test } from "vitest";
import { startHub } from "../../../../test/fakes/hub.ts";
import { openLibrary, toyModel } from "../../../../test/fakes/model-library.ts";
import { encode } from "./quantize.ts";

function decode(encoding, bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const levels =
    encoding === "Q8_0"
      ? Array.from({ length: 32 }, (_, index) => view.getInt8(2 + index))
      : Array.from(
          { length: 32 },
          (_, index) => ((bytes[2 + (index % 16)] >> (index < 16 ? 0 : 4)) & 15) - 8,
        );
  return levels.map((level) => level * view.getFloat16(0, true));
}

test.for([
  ["Q8_0", 0.005],
  ["Q4_0", 0.13],
])("%s keeps every weight within %d of its value", ([encoding, tolerance]) => {
  const weights = Float32Array.from({ length: 32 }, (_, index) => Math.sin(index * 1.7));
  const errors = decode(encoding, encode(encoding, weights)).map((value, index) =>
    Math.abs(value - weights[index]),
  );
  expect(Math.max(...errors)).toBeLessThan(tolerance);
  expect(decode(encoding, encode(encoding, new Float32Array(32))).map(Math.abs)).toEqual(Array(32).fill(0));
});

/** Every weight in a row is that row's number. */
function checkpoint(shapes) {
  const header = {};
  const halves = [];
  for (const [name, shape] of Object.entries(shapes)) {
    const start = halves.length * 2;
    for (let index = 0; index < shape.reduce((a, b) => a * b); index++) {
      halves.push(new Uint16Array(Float32Array.of(Math.floor(index / 32)).buffer)[1]);
    }
    header[name] = { dtype: "BF16", shape, data_offsets: [start, halves.length * 2] };
  }
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer);
  return Buffer.concat([length, json, Buffer.from(Uint16Array.from(halves).buffer)]);
}

test("a downloaded checkpoint becomes a GGUF file, and its source is deleted", async () => {
  const json = (value) => Buffer.from(JSON.stringify(value));
  const sizes = { hidden_size: 32, intermediate_size: 32, max_position_embeddings: 64, num_hidden_layers: 1 };
  const heads = { num_attention_heads: 8, num_key_value_heads: 8, rms_norm_eps: 1e-5, rope_theta: 1e5 };
  const sources = {
    "model.safetensors": checkpoint({
      "model.embed_tokens.weight": [3, 32],
      "model.layers.0.self_attn.q_proj.weight": [32, 32],
      "model.norm.weight": [32],
    }),
    "config.json": json({ model_type: "llama", ...sizes, ...heads, bos_token_id: 0, eos_token_id: 0 }),
    "tokenizer.json": json({
      added_tokens: [{ id: 0 }],
      model: { vocab: { 7: 2, "<end>": 0, Ġ: 1 }, merges: ["Ġ 7"] },
    }),
    "tokenizer_config.json": json({ chat_template: "{{ messages }}" }),
  };
  const entries = Object.entries(sources);
  const hub = await startHub(Object.fromEntries(entries.map(([path, bytes]) => [`maker/a/${path}`, bytes])));
  const files = entries.map(([path, { length }]) => ({ path, bytes: length }));
  const converted = { path: "model.gguf", bytes: 2_080, quantization: "Q4_0" };
  const { download, library, folder } = await openLibrary({
    hub,
    catalogue: [toyModel("a", { files, converted })],
  });

  expect(await download()).toMatchObject([{ phase: "done" }]);
  expect(await readdir(`${folder}/a`)).toEqual(["model.gguf"]);
  const { path } = await library.require("language");
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  expect(metadata).toMatchObject({
    "tokenizer.ggml.tokens": ["<end>", "Ġ", "7"],
    "tokenizer.ggml.token_type": [3, 1, 1],
  });
  expect(tensorInfos.map(({ name, dtype }) => `${name} ${GGMLQuantizationType[dtype]}`)).toEqual([
    "token_embd.weight Q8_0",
    "blk.0.attn_q.weight Q4_0",
    "output_norm.weight F32",
  ]);
  const query = (await readFile(path)).subarray(Number(tensorDataOffset + tensorInfos[1].offset));
  const rowAt = (row) => Math.abs(decode("Q4_0", query.subarray(row * 18))[0]);
  expect([0, 1, 2, 3, 28, 29, 30, 31].map(rowAt)).toEqual([0, 2, 1, 3, 28, 30, 29, 31]);
});
