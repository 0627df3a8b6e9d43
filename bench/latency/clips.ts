import { FRAME_MS, FRAME_SAMPLES } from "../../src/protocol/audio-frames.ts";
import { framesOf } from "../../src/voice/recordings.ts";
import { type OpenEngines, openEngines } from "../support/engines.ts";
import { QUESTIONS, synthesised } from "../support/questions.ts";
import {
  msOf,
  publicRecordings,
  type Recording,
  samplesIn,
  spokenSpan,
  withHesitation,
} from "../support/recordings.ts";
import { REPLIES } from "../support/replies.ts";

export interface Clip extends Recording {
  /** When the last speech sample comes. */
  endMs: number;
  reply: string;
  /** What the real recogniser makes of the clip up to each pause, for the instant stand-in to repeat. */
  transcripts: { fromMs: number; text: string }[];
}

/** Players do not make speeches, and every side has to sit through every clip in real time. */
const LONGEST_MS = 5_000;
const VOICED = 0.35;

async function prepare(recording: Recording, reply: string, engines: OpenEngines): Promise<Clip> {
  const { samples } = recording;
  const ear = engines.openEar();
  const voiced = (await ear.hear(framesOf(samples))).map(({ speech }) => speech >= VOICED);
  ear.close();
  const transcripts = [];
  for (const frame of voiced.keys()) {
    if (!voiced[frame] || voiced[frame + 1]) continue;
    const text = await engines.transcriber.transcribe(samples.slice(0, (frame + 4) * FRAME_SAMPLES));
    transcripts.push({ fromMs: frame * FRAME_MS, text });
  }
  // A breath after the last word is loud enough to count, but it is not speech.
  const { endMs } = spokenSpan(samples.subarray(0, samplesIn((voiced.lastIndexOf(true) + 1) * FRAME_MS)));
  return { ...recording, endMs, reply, transcripts };
}

/** Every short public recording and every question, and every second one of those again with a hesitation. */
export async function latencyClips(): Promise<Clip[]> {
  const read = (await publicRecordings("speech")).filter(({ samples }) => msOf(samples.length) <= LONGEST_MS);
  const fluent = [...read, ...(await synthesised(QUESTIONS))];
  const recordings = [...fluent, ...fluent.filter((_, index) => index % 2 === 0).map(withHesitation)];
  await using engines = openEngines();
  const clips = [];
  for (const [index, recording] of recordings.entries())
    clips.push(await prepare(recording, REPLIES[index % REPLIES.length] ?? "", engines));
  return clips;
}
