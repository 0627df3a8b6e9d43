import { systemClock } from "../../src/core/clock.ts";
import { joinSamples } from "../../src/core/speech.ts";
import type { ListenResult } from "../../src/protocol/speech.ts";
import { listenTo } from "../../src/voice/recordings.ts";
import { findPhrase } from "../../src/voice/words/phrase.ts";
import { type Choices, openEngines, WORDS_ALONE } from "../support/engines.ts";
import type { Part } from "../support/part.ts";
import { synthesised } from "../support/questions.ts";
import { publicRecordings, type Recording, samplesIn, withHesitation } from "../support/recordings.ts";
import { inMs, outOf } from "../support/report.ts";
import { median } from "../support/statistics.ts";

const OTHER_PHRASES = ["Hey Buddy", "Okay Tagalong", "Hello Pip", "Wake up, Navigator", "Hey Jarvis"];

const thrice = (texts: string[]) => texts.flatMap((text) => [text, text, text]);
const wakes = ({ turns }: ListenResult, phrase: string) => turns.some(({ text }) => findPhrase(text, phrase));
const count = (results: ListenResult[], holds: (result: ListenResult, index: number) => boolean) =>
  outOf(results.filter(holds).length, results.length);

async function figures(choices: Choices): Promise<Record<string, string>> {
  await using engines = openEngines({ ...choices, wake_word_phrase: "computer" });
  async function hear(recordings: Recording[]): Promise<ListenResult[]> {
    const results = [];
    for (const { samples } of recordings) {
      const afterQuiet = joinSamples([new Float32Array(samplesIn(500)), samples]);
      results.push(
        await listenTo(afterQuiet, { ...engines, clock: systemClock }, new AbortController().signal),
      );
    }
    return results;
  }
  const read = await publicRecordings("speech");
  const speech = await hear(read);
  const noise = await hear(await publicRecordings("noise"));
  const others = [...speech, ...noise, ...(await hear(await publicRecordings("wake-words/smart-mirror")))];
  const phrases = thrice(OTHER_PHRASES);
  const called = await hear(await synthesised(phrases.map((phrase) => `${phrase}, where is the key?`)));
  const isSplit = ({ turns }: ListenResult) => turns.length > 1;
  const waits = speech.flatMap(({ turns }) => turns.slice(-1).map((turn) => turn.committed_ms - turn.end_ms));
  return {
    "Speech clips split into two turns": count(speech, isSplit),
    "The same, with a 600 ms hesitation": count(await hear(read.map(withHesitation)), isSplit),
    "Speech clips with no turn": count(speech, ({ turns }) => turns.length === 0),
    "Median wait before the commit": inMs(median(waits)),
    "Noise clips with no turn": count(noise, ({ turns }) => turns.length === 0),
    '"Computer" caught': count(await hear(await publicRecordings("wake-words/computer")), ({ wake }) => wake),
    "Five other phrases caught, in three synthetic voices": count(called, (result, index) =>
      wakes(result, phrases[index] ?? ""),
    ),
    'False wakes to any of the six, in speech, noise and "smart mirror"': count(
      others,
      (result) => result.wake || OTHER_PHRASES.some((phrase) => wakes(result, phrase)),
    ),
  };
}

export const listening: Part = async () => {
  const [withTone, wordsAlone] = [await figures({}), await figures(WORDS_ALONE)];
  return [
    {
      title: "Listening",
      columns: ["", "With Smart Turn", "Words alone"],
      rows: Object.entries(withTone).map(([name, figure]) => [name, figure, wordsAlone[name] ?? ""]),
    },
  ];
};
