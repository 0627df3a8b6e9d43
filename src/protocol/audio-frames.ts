/** The two binary WebSocket messages. All numbers are little-endian; samples are 16-bit. */

export const MIC_RATE = 16_000;
export const FRAME_SAMPLES = 512;
export const FRAME_MS = (FRAME_SAMPLES / MIC_RATE) * 1000;

export interface MicFrame {
  mic: Float32Array;
  /** What the app sent to the speakers during the same 32 ms; absent when that was silence. */
  played?: Float32Array;
}

/** One chunk of a reply. Chunks are numbered from 0 and play in order. */
export interface SpeechFrame {
  reply: number;
  chunk: number;
  sampleRate: number;
  samples: Float32Array;
}

const MIC_BYTES = FRAME_SAMPLES * 2;
const SPEECH_HEADER_BYTES = 12;

const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function writePcm16(target: Uint8Array, samples: Float32Array): void {
  const view = viewOf(target);
  samples.forEach((sample, index) => {
    view.setInt16(index * 2, Math.round(Math.max(-1, Math.min(1, sample)) * 32_767), true);
  });
}

export function readPcm16(bytes: Uint8Array): Float32Array<ArrayBuffer> {
  const view = viewOf(bytes);
  const samples = new Float32Array(bytes.byteLength >> 1);
  for (let index = 0; index < samples.length; index++)
    samples[index] = view.getInt16(index * 2, true) / 32_767;
  return samples;
}

export function encodeMicFrame({ mic, played }: MicFrame): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(played ? MIC_BYTES * 2 : MIC_BYTES);
  writePcm16(bytes, mic);
  if (played) writePcm16(bytes.subarray(MIC_BYTES), played);
  return bytes;
}

/** Undefined when the message is not one frame long. */
export function decodeMicFrame(bytes: Uint8Array): MicFrame | undefined {
  if (bytes.byteLength === MIC_BYTES) return { mic: readPcm16(bytes) };
  if (bytes.byteLength !== MIC_BYTES * 2) return undefined;
  return { mic: readPcm16(bytes.subarray(0, MIC_BYTES)), played: readPcm16(bytes.subarray(MIC_BYTES)) };
}

export function encodeSpeechFrame(frame: SpeechFrame): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(SPEECH_HEADER_BYTES + frame.samples.length * 2);
  const view = viewOf(bytes);
  view.setUint32(0, frame.reply, true);
  view.setUint32(4, frame.chunk, true);
  view.setUint32(8, frame.sampleRate, true);
  writePcm16(bytes.subarray(SPEECH_HEADER_BYTES), frame.samples);
  return bytes;
}

export function decodeSpeechFrame(bytes: Uint8Array): SpeechFrame {
  const view = viewOf(bytes);
  return {
    reply: view.getUint32(0, true),
    chunk: view.getUint32(4, true),
    sampleRate: view.getUint32(8, true),
    samples: readPcm16(bytes.subarray(SPEECH_HEADER_BYTES)),
  };
}
