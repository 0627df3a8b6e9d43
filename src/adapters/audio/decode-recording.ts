import { setImmediate } from "node:timers/promises";
import { Fault, messageOf } from "../../core/fault.ts";
import { joinSamples, type Sound } from "../../core/speech.ts";
import { MIC_RATE } from "../../protocol/audio-frames.ts";
import { LIMITS } from "../../protocol/common.ts";
import { resample } from "./resample.ts";
import { isCutShort } from "./truncation.ts";

const FORMATS = ["wav", "flac", "mp3", "oga", "opus"] as const;
type Format = (typeof FORMATS)[number];

const RATES = { min: 4_000, max: 768_000 };
/** Decoding in pieces keeps the event loop turning, and stops early on a small file that holds hours. */
const PIECE_BYTES = 16_384;

const damaged = (name: string, cause: string) =>
  new Fault("input", "bad_recording", `${name} is damaged (${cause}). Record or export it again.`);

const unusualWav = (name: string) =>
  new Fault(
    "input",
    "not_a_recording",
    `${name} is a rare kind of WAV that cannot be read. Export it as 16-bit PCM.`,
  );

const tooLarge = (name: string, limit: string) =>
  new Fault("too_large", "recording_too_large", `${name} is over the limit of ${limit}. Use a shorter part.`);

/** The FLAC decoder loses a frame whose header is cut in two, so its pieces end where a frame may start. */
function pieceEnd(file: Uint8Array, start: number, format: Format): number {
  let end = start + PIECE_BYTES;
  if (format !== "flac") return end;
  while (end < file.length && !(file[end] === 0xff && ((file[end + 1] ?? 0) & 0xfe) === 0xf8)) end++;
  return end;
}

async function* piecesOf(file: Uint8Array, format: Format): AsyncGenerator<Uint8Array> {
  for (let start = 0, end = 0; start < file.length; start = end) {
    end = pieceEnd(file, start, format);
    // A copy, since the decoders assume that a view spans its whole buffer.
    yield new Uint8Array(file.subarray(start, end));
    await setImmediate();
  }
}

const energyOf = (samples: Float32Array) => samples.reduce((sum, sample) => sum + sample * sample, 0);

function mixDown(channels: Float32Array[]): Float32Array {
  const mono = new Float32Array(channels[0]?.length ?? 0);
  for (const channel of channels) {
    for (let index = 0; index < mono.length; index++) {
      mono[index] = (mono[index] ?? 0) + (channel[index] ?? 0) / channels.length;
    }
  }
  // A miswired headset records one side upside down, and the two cancel.
  const [first = mono] = channels;
  return energyOf(mono) < energyOf(first) / 1000 ? first.slice() : mono;
}

async function decodeMono(file: Uint8Array, format: Format, name: string): Promise<Sound> {
  const { decodeChunked } = await import("audio-decode");
  const parts: Float32Array[] = [];
  let sampleRate = MIC_RATE;
  let seconds = 0;
  for await (const piece of decodeChunked(piecesOf(file, format), format)) {
    sampleRate = piece.sampleRate;
    if (sampleRate < RATES.min || sampleRate > RATES.max) {
      throw damaged(name, `it claims ${sampleRate} samples a second`);
    }
    const mono = mixDown(piece.channelData);
    if (!mono.every(Number.isFinite)) throw damaged(name, "some of its samples are not numbers");
    seconds += mono.length / sampleRate;
    if (Math.floor(seconds) > LIMITS.recordingSeconds) {
      throw tooLarge(name, `${LIMITS.recordingSeconds / 60} minutes`);
    }
    parts.push(mono);
  }
  return { samples: joinSamples(parts), sampleRate };
}

/** A WAV, FLAC, MP3 or Ogg file as the microphone would have delivered it: mono, at 16 kHz. */
export async function decodeRecording(bytes: Uint8Array, name: string): Promise<Float32Array> {
  if (bytes.length === 0) {
    throw new Fault("input", "empty_recording", `${name} is empty. Record or export it again.`);
  }
  if (bytes.length > LIMITS.recordingBytes) throw tooLarge(name, `${LIMITS.recordingBytes / 2 ** 20} MB`);

  const { default: audioType, skipId3 } = await import("audio-type");
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).subarray(skipId3(bytes));
  const type = audioType(new Uint8Array(file.subarray(0, PIECE_BYTES)));
  const format = FORMATS.find((known) => known === type);
  if (/^(?:RF64|BW64|RIFX)/.test(file.toString("latin1", 0, 4))) throw unusualWav(name);
  if (!format) {
    const advice = `${name} is not a WAV, FLAC, MP3 or Ogg recording. Convert it to one of those.`;
    throw new Fault("input", "not_a_recording", advice);
  }

  const sound = await decodeMono(file, format, name).catch((error: unknown) => {
    if (messageOf(error).startsWith("Unsupported WAV")) throw unusualWav(name);
    throw error instanceof Fault ? error : damaged(name, messageOf(error));
  });
  if (isCutShort(file, sound.samples.length)) throw damaged(name, "part of it is missing");
  if (sound.samples.length === 0) {
    throw new Fault("input", "empty_recording", `${name} holds no sound. Record or export it again.`);
  }
  return (await resample(sound, MIC_RATE)).samples;
}
