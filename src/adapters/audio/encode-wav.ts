import type { Sound } from "../../core/speech.ts";
import { writePcm16 } from "../../protocol/audio-frames.ts";

const HEADER_BYTES = 44;
const SAMPLE_BYTES = 2;

/** 16-bit mono PCM. */
export function encodeWav({ samples, sampleRate }: Sound): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(HEADER_BYTES + samples.length * SAMPLE_BYTES);
  const header = Buffer.from(bytes.buffer);
  header.write("RIFF", 0);
  header.writeUInt32LE(bytes.length - 8, 4);
  header.write("WAVEfmt ", 8);
  header.writeUInt32LE(16, 16); // Length of the format chunk.
  header.writeUInt16LE(1, 20); // Integer samples.
  header.writeUInt16LE(1, 22); // One channel.
  header.writeUInt32LE(sampleRate, 24);
  header.writeUInt32LE(sampleRate * SAMPLE_BYTES, 28);
  header.writeUInt16LE(SAMPLE_BYTES, 32);
  header.writeUInt16LE(SAMPLE_BYTES * 8, 34);
  header.write("data", 36);
  header.writeUInt32LE(bytes.length - HEADER_BYTES, 40);
  writePcm16(bytes.subarray(HEADER_BYTES), samples);
  return bytes;
}
