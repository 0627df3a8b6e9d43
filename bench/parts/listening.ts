import { systemClock } from "../../src/core/clock.ts";
import { joinSamples } from "../../src/core/speech.ts";
import type { ListenResult } from "../../src/protocol/speech.ts";
import { listenTo } from "../../src/voice/recordings.ts";
import { type Choices, openEngines, WORDS_ALONE } from "../support/engines.ts";
import type { Part } from "../support/part.ts";
import { synthesised } from "../support/questions.ts";
import { publicRecordings, type Recording, samplesIn } from "../support/recordings.ts";
import { inMs, outOf } from "../support/report.ts";
import { median } from "../support/statistics.ts";

const OTHER_PHRASES = ["Hey Buddy", "Okay Tagalong", "Hello Pip", "Wake up, Navigator", "Hey Jarvis"];

const count = (results: ListenResult[], holds: (result: ListenResult) => boolean) =>
  outOf(results.filter(holds).length, results.length);

async function hear(recordings: Recording[], choices: Choices): Promise<ListenResult[]> {
  await using engines = openEngines(choices);
  const results = [];
  for (const { samples } of recordings) {
    const afterQuiet = joinSamples([new Float32Array(samplesIn(500)), samples]);
    results.push(
      await listenTo(afterQuiet, { ...engines, clock: systemClock }, new AbortController().signal),
    );
  }
  return results;
}

async function turnRow(name: string, choices: Choices, read: Recording[], noise: Recording[]) {
  const speech = await hear(read, choices);
  const isSplit = ({ turns }: ListenResult) => turns.length > 1;
  const isMissed = ({ turns }: ListenResult) => turns.length === 0;
  return [
    name,
    count(speech, isSplit),
    count(speech, isMissed),
    inMs(
      median(speech.flatMap(({ turns }) => turns.slice(-1).map((turn) => turn.committed_ms - turn.end_ms))),
    ),
    count(await hear(noise, choices), isMissed),
  ];
}

async function wakeRow(phrase: string, speakers: string, calls: Recording[], others: Recording[]) {
  const woken = async (recordings: Recording[]) =>
    count(await hear(recordings, { ...WORDS_ALONE, wake_word_phrase: phrase }), ({ wake }) => wake);
  return [phrase, speakers, await woken(calls), await woken(others)];
}

export const listening: Part = async () => {
  const [read, noise] = [await publicRecordings("speech"), await publicRecordings("noise")];
  const turns = [
    await turnRow("With Smart Turn", {}, read, noise),
    await turnRow("Words alone", WORDS_ALONE, read, noise),
  ];
  const computer = await publicRecordings("wake-words/computer");
  const mirror = await publicRecordings("wake-words/smart-mirror");
  const others = [...read, ...noise, ...mirror];
  const wakes = [
    await wakeRow("Computer", "People", computer, others),
    await wakeRow("Smart Mirror", "People", mirror, [...read, ...noise, ...computer]),
  ];
  for (const phrase of OTHER_PHRASES) {
    const calls = await synthesised(
      [`${phrase}, where is the key?`, `${phrase}.`].flatMap((text) => [text, text, text]),
    );
    wakes.push(await wakeRow(phrase, "Three Piper voices", calls, others));
  }
  return [
    {
      title: "Turns",
      columns: ["", "Speech split in two", "Speech missed", "Median wait", "Noise ignored"],
      rows: turns,
    },
    { title: "Wake phrases", columns: ["Phrase", "Said by", "Caught", "False wakes"], rows: wakes },
  ];
};
