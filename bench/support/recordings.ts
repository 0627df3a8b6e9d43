import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeRecording } from "../../src/adapters/audio/index.ts";
import { envelope, peakOf } from "../../src/adapters/speech/loudness.ts";
import { joinSamples } from "../../src/core/speech.ts";
import { MIC_RATE } from "../../src/protocol/audio-frames.ts";
import { TEST_DATA } from "../../test/support/folders.ts";

export interface Recording {
  name: string;
  /** 16 kHz. */
  samples: Float32Array;
  /** What is said, where that is known. */
  said: string;
}

export const HESITATION_MS = 600;
const WINDOW_MS = 10;

export const samplesIn = (ms: number): number => Math.round((ms * MIC_RATE) / 1000);
export const msOf = (samples: number): number => (samples * 1000) / MIC_RATE;

export const readAudio = async (path: string): Promise<Float32Array> =>
  decodeRecording(await readFile(path), path);

/** Every recording in a folder of the public test data. */
export async function publicRecordings(name: string): Promise<Recording[]> {
  const folder = join(TEST_DATA, name);
  if (!existsSync(folder)) throw new Error(`${folder} does not exist. Set TAGALONG_TEST_DATA.`);
  const files = (await readdir(folder)).sort();
  const table = files.includes("transcripts.tsv")
    ? await readFile(join(folder, "transcripts.tsv"), "utf8")
    : "";
  const rows = table.split("\n").map((row) => row.trim().split("\t"));
  return Promise.all(
    files
      .filter((file) => /\.(wav|flac)$/.test(file))
      .map(async (file) => ({
        name: file,
        samples: await readAudio(join(folder, file)),
        said: rows.find((row) => row[0] === file)?.at(-1) ?? "",
      })),
  );
}

/** From the first sound to the last that is within 30 dB of the loudest and 10 dB clear of the background. */
export function spokenSpan(samples: Float32Array): { startMs: number; endMs: number } {
  const levels = envelope(samples, samplesIn(WINDOW_MS));
  const background = levels.toSorted((a, b) => a - b)[Math.floor(levels.length / 10)] ?? 0;
  const floor = Math.max(peakOf(levels) * 10 ** (-30 / 20), background * 10 ** (10 / 20));
  // Three windows in a row, so that a click is not the last word.
  const sounds = (_: number, at: number) => [0, 1, 2].every((next) => (levels[at + next] ?? 0) > floor);
  return {
    startMs: levels.findIndex(sounds) * WINDOW_MS,
    endMs: (levels.findLastIndex(sounds) + 3) * WINDOW_MS,
  };
}

/** Adds silence at the quietest moment of the middle third, which is nearly always between two words. */
export function withHesitation({ name, samples, said }: Recording): Recording {
  const { startMs, endMs } = spokenSpan(samples);
  const third = (endMs - startMs) / 3;
  const from = samplesIn(startMs + third);
  const window = samplesIn(2 * WINDOW_MS);
  const levels = envelope(samples.subarray(from, samplesIn(endMs - third)), window);
  const cut = from + (levels.indexOf(Math.min(...levels)) + 0.5) * window;
  const pause = new Float32Array(samplesIn(HESITATION_MS));
  return {
    name: `${name} (hesitation)`,
    samples: joinSamples([samples.subarray(0, cut), pause, samples.subarray(cut)]),
    said,
  };
}
