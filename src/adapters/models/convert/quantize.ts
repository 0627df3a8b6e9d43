export type Quantization = "Q4_0" | "Q8_0";
export type Encoding = Quantization | "F32";

/** A block is one float16 scale and then this many weights, as whole multiples of it. */
const BLOCK = 32;
const BLOCK_BYTES = { F32: 128, Q8_0: 34, Q4_0: 18 };

export const encodedBytes = (encoding: Encoding, weights: number): number =>
  (weights / BLOCK) * BLOCK_BYTES[encoding];

/** The weight of greatest magnitude in a block, with its sign. */
function peakOf(weights: Float32Array, start: number): number {
  let peak = 0;
  for (let index = start; index < start + BLOCK; index++) {
    const weight = weights[index] ?? 0;
    if (Math.abs(weight) > Math.abs(peak)) peak = weight;
  }
  return peak;
}

function writeQ8(weights: Float32Array, start: number, out: DataView, at: number): void {
  const scale = Math.abs(peakOf(weights, start)) / 127;
  const inverse = scale ? 1 / scale : 0;
  out.setFloat16(at, scale, true);
  for (let index = 0; index < BLOCK; index++) {
    out.setInt8(at + 2 + index, Math.floor((weights[start + index] ?? 0) * inverse + 0.5));
  }
}

function writeQ4(weights: Float32Array, start: number, out: DataView, at: number): void {
  const peak = peakOf(weights, start);
  const inverse = peak ? -8 / peak : 0;
  let correlation = 0;
  let energy = 0;
  for (let index = 0; index < BLOCK / 2; index++) {
    const first = weights[start + index] ?? 0;
    const second = weights[start + index + BLOCK / 2] ?? 0;
    const low = Math.min(15, Math.trunc(first * inverse + 8.5));
    const high = Math.min(15, Math.trunc(second * inverse + 8.5));
    out.setUint8(at + 2 + index, low | (high << 4));
    correlation += first * (low - 8) + second * (high - 8);
    energy += (low - 8) * (low - 8) + (high - 8) * (high - 8);
  }
  // The least-squares scale for the levels chosen loses less than the one that chose them.
  out.setFloat16(at, energy ? correlation / energy : 0, true);
}

/** Weights in the layout that ggml reads. */
export function encode(encoding: Encoding, weights: Float32Array): Uint8Array {
  if (encoding === "F32") return new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength);
  const out = new DataView(new ArrayBuffer(encodedBytes(encoding, weights.length)));
  const write = encoding === "Q4_0" ? writeQ4 : writeQ8;
  const blockBytes = BLOCK_BYTES[encoding];
  for (let block = 0; block * BLOCK < weights.length; block++) {
    write(weights, block * BLOCK, out, block * blockBytes);
  }
  return new Uint8Array(out.buffer);
}
