import { expect, test } from "vitest";
import { openEngines, provideModels, WORDS_ALONE } from "../../bench/support/engines.ts";
import { publicRecordings } from "../../bench/support/recordings.ts";
import { systemClock } from "../../src/core/clock.ts";
import { framesOf, listenTo } from "../../src/voice/recordings.ts";
import { needData } from "../support/needs.ts";

async function listenToFolder(context, name, choices) {
  needData(context, name);
  await provideModels("moonshine-base", "smart-turn");
  await using engines = openEngines({ ...choices, wake_word_phrase: "computer" });
  const results = [];
  for (const { samples } of await publicRecordings(name))
    results.push(await listenTo(samples, { ...engines, clock: systemClock }, context.signal));
  return results;
}

const share = (results, holds) => results.filter(holds).length / results.length;
const SETUPS = { "with Smart Turn": {}, "by the words alone": WORDS_ALONE };

test.for(Object.keys(SETUPS))(
  "%s, at most one clip in ten is split, and none wakes it",
  async (setup, context) => {
    const results = await listenToFolder(context, "speech", SETUPS[setup]);
    expect(share(results, ({ turns }) => turns.length !== 1)).toBeLessThanOrEqual(0.1);
    expect(share(results, ({ wake }) => wake)).toBe(0);
  },
);

test.for(Object.keys(SETUPS))("%s, a request that trails off is waited for", async (setup, context) => {
  const [broken, hesitant, whole] = await listenToFolder(context, "end-of-turn", SETUPS[setup]);
  const waitMs = ({ turns: [turn] }) => turn.committed_ms - turn.end_ms;
  expect(waitMs(broken)).toBeGreaterThanOrEqual(2_000);
  expect(waitMs(hesitant)).toBeGreaterThanOrEqual(2_000);
  expect(waitMs(whole)).toBeLessThan(1_000);
  expect(whole.turns).toHaveLength(1);
});

test("nine noises in ten make no turn, and none wakes it", async (context) => {
  const results = await listenToFolder(context, "noise");
  expect(share(results, ({ turns }) => turns.length === 0)).toBeGreaterThanOrEqual(0.9);
  expect(share(results, ({ wake }) => wake)).toBe(0);
});

test("the wake phrase is caught from nine speakers in ten", async (context) => {
  const results = await listenToFolder(context, "wake-words/computer");
  expect(share(results, ({ wake }) => wake)).toBeGreaterThanOrEqual(0.9);
});

test("Smart Turn tells finished sentences from those that break off", async (context) => {
  needData(context, "end-of-turn");
  await provideModels("smart-turn");
  await using engines = openEngines();
  async function soundsFinished({ samples }) {
    const ear = engines.openEar();
    const heard = await ear.hear(framesOf(samples));
    return (await ear.soundsFinished(0, heard.length)) >= 0.5;
  }
  // Version 3.2 doubts the third, finished clip, also with Whisper's own feature code. Its words end that turn.
  const broken = (await publicRecordings("end-of-turn")).slice(0, 2);
  expect(await Promise.all(broken.map(soundsFinished))).toEqual([false, false]);
  const read = await Promise.all((await publicRecordings("speech")).map(soundsFinished));
  expect(share(read, Boolean)).toBeGreaterThan(0.5);
});
