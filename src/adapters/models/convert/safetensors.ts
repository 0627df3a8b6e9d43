import type { FileHandle } from "node:fs/promises";
import { z } from "zod";

export interface StoredTensor {
  name: string;
  rows: number;
  columns: number;
  /** Where its first weight lies in the file. */
  position: number;
}

const Entry = z.object({
  dtype: z.literal("BF16"),
  shape: z.union([z.tuple([z.number()]), z.tuple([z.number(), z.number()])]),
  data_offsets: z.tuple([z.number(), z.number()]),
});
const LENGTH_BYTES = 8;

async function readExactly(file: FileHandle, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const { bytesRead } = await file.read(bytes, 0, length, position);
  if (bytesRead < length) throw new Error("the weights file ends early");
  return bytes.buffer;
}

export async function listTensors(file: FileHandle): Promise<StoredTensor[]> {
  const headerBytes = new DataView(await readExactly(file, 0, LENGTH_BYTES)).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(await readExactly(file, LENGTH_BYTES, headerBytes)));
  return Object.entries(header)
    .filter(([name]) => name !== "__metadata__")
    .map(([name, entry]) => {
      const { shape, data_offsets } = Entry.parse(entry);
      const [rows, columns] = shape.length === 1 ? [1, shape[0]] : shape;
      return { name, rows, columns, position: LENGTH_BYTES + headerBytes + data_offsets[0] };
    });
}

export async function readRows(
  file: FileHandle,
  { position, columns }: StoredTensor,
  first: number,
  count: number,
): Promise<Float32Array> {
  const halves = new Uint16Array(
    await readExactly(file, position + first * columns * 2, count * columns * 2),
  );
  // A bfloat16 is the upper half of a float32.
  const words = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) words[index] = (halves[index] ?? 0) << 16;
  return new Float32Array(words.buffer);
}
