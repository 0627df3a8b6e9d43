import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { choiceOf, openEngines } from "../../bench/support/engines.ts";
import { normalisedWords, wordErrorRate } from "../../bench/support/word-errors.ts";
import { decodeRecording, resample } from "../../src/adapters/audio/index.ts";
import { needData } from "../support/needs.ts";

const SLOW = { timeout: 600_000 };

async function open(context, id, choices) {
  const job = /^(?:piper|kokoro)/.test(id) ? "tts_model" : "stt_model";
  const engines = openEngines({ ...(await choiceOf(job, id)), ...choices });
  context.onTestFinished(() => engines[Symbol.asyncDispose]());
  return engines;
}

const load = (...path) => decodeRecording(readFileSync(join(...path)), path.at(-1));

async function hearFolder(transcriber, folder) {
  const heard = [];
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".flac"))) {
    heard.push(normalisedWords(await transcriber.transcribe(await load(folder, file))).join(" "));
  }
  return heard;
}

test.for(["moonshine-base", "moonshine-tiny", "whisper-base"])(
  "%s gets at most 12% of read speech wrong",
  SLOW,
  async (id, context) => {
    const folder = needData(context, "speech");
    const transcriber = (await open(context, id)).transcriber;
    const clips = [];
    for (const row of readFileSync(join(folder, "transcripts.tsv"), "utf8").trim().split("\n").slice(1)) {
      const [file, , , , said] = row.split("\t");
      clips.push({ said, heard: await transcriber.transcribe(await load(folder, file)) });
    }
    await context.annotate(`word error rate ${wordErrorRate(clips).toFixed(3)}`);
    expect(wordErrorRate(clips)).toBeLessThanOrEqual(0.12);
  },
);

test("a single word is heard from nine speakers in ten", SLOW, async (context) => {
  const folder = needData(context, "wake-words/computer");
  const heard = await hearFolder((await open(context, "moonshine-base")).transcriber, folder);
  expect(heard.filter((words) => words === "computer").length / heard.length).toBeGreaterThanOrEqual(0.9);
});

test("most noises give no words even with no voice detector in front", SLOW, async (context) => {
  const heard = await hearFolder(
    (await open(context, "moonshine-base")).transcriber,
    needData(context, "noise"),
  );
  expect(heard.filter((words) => words === "").length / heard.length).toBeGreaterThanOrEqual(0.8);
});

test("Whisper detects a language, and refuses one that it does not know", SLOW, async (context) => {
  const samples = await load("test/fixtures/speech", "question.wav");
  const hear = async (stt_language) =>
    (await open(context, "whisper-base", { stt_language })).transcriber.transcribe(samples);
  expect(await hear("auto")).toMatch(/my quest/i);
  await expect(hear("xx")).rejects.toMatchObject({ code: "unknown_language" });
});

const REPLY =
  "Head north past the old tower, then ask Mr. Brown for the key. It costs 25 gold! Are you ready to go? " +
  "The second door opens only at night, so rest by the fire and water the garden before dark.";

test.for([
  ["piper-ljspeech", "piper-ljspeech"],
  ["piper-john", "piper-john"],
  ["piper-cori", "piper-cori"],
  ["kokoro", "af_heart"],
  ["kokoro", "bm_george"],
])("%s can be understood as %s", SLOW, async ([id, voice], context) => {
  const synthesizer = (await open(context, id)).synthesizer;
  expect(await synthesizer.voices()).toContainEqual(expect.objectContaining({ id: voice, language: "en" }));
  const sound = await synthesizer.synthesize(REPLY, { speed: 1, language: "en", voice });
  const { samples } = await resample(sound, 16_000);
  const heard = await (await open(context, "moonshine-base")).transcriber.transcribe(samples);
  await context.annotate(heard);
  // Piper's output is random, so the bound is far above its usual rate.
  expect(wordErrorRate([{ said: REPLY, heard }])).toBeLessThan(0.3);
});
