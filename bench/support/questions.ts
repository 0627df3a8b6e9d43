import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { encodeWav } from "../../src/adapters/audio/index.ts";
import { joinSamples } from "../../src/core/speech.ts";
import { TEST_CACHE } from "../../test/support/folders.ts";
import { openEngines, provideModels } from "./engines.ts";
import { type Recording, readAudio } from "./recordings.ts";

const VOICES = ["piper-john", "piper-cori", "piper-ljspeech"];
const LEAD_SECONDS = 0.25;

/** The public recordings are read from books. These are what a player would say. */
export const QUESTIONS = [
  "Where do I find the key to the old tower?",
  "What is the best weapon for a ranger?",
  "How much gold do I need for the next upgrade?",
  "I think I missed something in the last room.",
  "Can you give me a hint for this puzzle?",
  "Is it worth going back to the village now?",
  "Tell me what the blacksmith wanted.",
  "Why does this boss keep healing himself?",
  "That was the hardest fight so far.",
  "Should I spend my points on strength or speed?",
];

/** Speaks each text, in turn, with one of the voices. Piper never says a thing twice alike, so they are kept. */
export async function synthesised(texts: string[], voices = VOICES): Promise<Recording[]> {
  const folder = join(TEST_CACHE, "spoken");
  await mkdir(folder, { recursive: true });
  await provideModels(...voices);
  await using engines = openEngines();
  const recordings: Recording[] = [];
  for (const [index, said] of texts.entries()) {
    const voice = voices[index % voices.length];
    const name = `${voice} ${said.replace(/[^\w ]/g, "")}`;
    const path = join(folder, `${name}.wav`);
    if (!existsSync(path)) {
      const { samples, sampleRate } = await engines.synthesizer.synthesize(said, {
        speed: 1,
        language: "en",
        voice,
      });
      const lead = new Float32Array(Math.round(sampleRate * LEAD_SECONDS));
      await writeFile(path, encodeWav({ samples: joinSamples([lead, samples]), sampleRate }));
    }
    recordings.push({ name, samples: await readAudio(path), said });
  }
  return recordings;
}
